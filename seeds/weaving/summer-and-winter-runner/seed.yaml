domain: weaving
files: [runner.wif]
description: A six-shaft summer and winter runner on a skeleton tie-up, with two-foot treadling and thick pattern picks.
origin: model-written
