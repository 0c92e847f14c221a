domain: geotrack
files: [survey.gpx]
description: A ranger's path survey on a moor, with waypoints, a diversion route and a two-segment track.
origin: model-written
