domain: jobboard
files: [jobs.txt]
description: A regional board of marine, trade and public-service vacancies.
origin: model-written
