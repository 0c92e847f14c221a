domain: text
files: [report.txt]
description: The opening of culvert-report, cut to about 1,000 tokens.
origin: model-written
