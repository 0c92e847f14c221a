domain: yaml
files: [compose.yaml]
description: The Compose file of an island ferry's booking system, with anchors, merges and inline configuration.
origin: model-written
