domain: text
files: [report.txt]
description: The opening of culvert-report, cut to about 500 tokens.
origin: model-written
