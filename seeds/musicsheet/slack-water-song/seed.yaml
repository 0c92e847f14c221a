domain: musicsheet
files: [slack-water.ly]
description: A short original song for voice and piano in LilyPond, with two verses.
origin: model-written
