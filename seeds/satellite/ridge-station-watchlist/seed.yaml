domain: satellite
files: [watchlist.tle]
description: A ground station's watch list of invented satellites, rocket bodies and debris.
origin: model-written
