domain: obj3d
files: [boathouse.obj, boathouse.mtl]
description: A low-polygon boathouse with a slipway, a skiff and a mooring post, and its materials.
origin: model-written
