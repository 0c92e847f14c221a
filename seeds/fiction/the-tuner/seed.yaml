domain: fiction
files: [story.txt]
description: A short story about a piano tuner's last call, in three scenes.
origin: model-written
