domain: pptx
files: [review.pptx]
description: A council's deck on library opening hours, with speaker notes, a chart and a table.
origin: model-written
