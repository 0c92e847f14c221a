domain: toml
files: [glasshouse.toml]
description: The climate and irrigation settings of a plant nursery's three glasshouses.
origin: model-written
