domain: treebank
files: [allotment.conllu]
description: Nine annotated sentences from an invented interview about an allotment.
origin: model-written
