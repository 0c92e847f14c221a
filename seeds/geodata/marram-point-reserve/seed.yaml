domain: geodata
files: [reserve.geojson]
description: A warden's survey of an invented coastal reserve, with habitats, paths, wells and nest sites.
origin: model-written
