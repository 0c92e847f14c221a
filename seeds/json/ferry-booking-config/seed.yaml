domain: json
files: [ferry.json]
description: The settings of an island ferry's booking service, with vessels, routes, fares and alerts.
origin: model-written
