domain: text
files: [report.txt]
description: A parish drainage warden's account of a flood and what to do about it.
origin: model-written
