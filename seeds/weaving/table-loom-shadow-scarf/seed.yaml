domain: weaving
files: [scarf.wif]
description: An eight-shaft shadow weave scarf for a table loom, with a lift plan and a colour for every thread.
origin: model-written
