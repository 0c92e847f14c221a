domain: fiction
files: [story.txt]
description: The opening of the-tuner, cut to about 1,000 tokens.
origin: model-written
