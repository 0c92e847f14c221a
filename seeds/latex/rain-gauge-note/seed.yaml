domain: latex
files: [note.tex, refs.bib]
description: A technical note on calibrating tipping-bucket rain gauges, with its bibliography.
origin: model-written
