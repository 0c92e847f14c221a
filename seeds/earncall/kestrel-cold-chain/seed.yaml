domain: earncall
files: [call.txt]
description: The third-quarter call of an invented cold-storage company, with analysts' questions.
origin: model-written
