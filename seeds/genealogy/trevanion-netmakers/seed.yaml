domain: genealogy
files: [trevanion.ged]
description: Three generations of a family of net makers, with sources and research notes.
origin: model-written
