domain: landmarks
files: [trail.kml]
description: A harbour town's heritage map, with folders, styles, opening hours, a walk and a site boundary.
origin: model-written
