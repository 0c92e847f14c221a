domain: slides
files: [deck.md]
description: A library service's committee deck on a Sunday opening trial, with notes and placed elements.
origin: model-written
