domain: starcatalog
files: [variables.xml]
description: A small observatory's VOTable of invented variable star candidates and their comparison stars.
origin: model-written
