domain: translation
files: [pl.po]
description: The Polish catalogue of a tool library's lending site, part way through a release.
origin: model-written
