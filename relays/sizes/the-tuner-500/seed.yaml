domain: fiction
files: [story.txt]
description: The opening of the-tuner, cut to about 500 tokens.
origin: model-written
