domain: molecule
files: [hits.sdf]
description: Five fragment hits with computed 2D coordinates and invented assay results.
origin: model-written
