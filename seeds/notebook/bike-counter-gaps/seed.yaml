domain: notebook
files: [counter-gaps.ipynb]
description: An analyst's notebook that fills the gaps in a town's bicycle counts, with its outputs.
origin: model-written
