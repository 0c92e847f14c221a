domain: makefile
files: [Makefile]
description: The build of a tide logger's firmware, with board variants, host tests, flashing and releases.
origin: model-written
