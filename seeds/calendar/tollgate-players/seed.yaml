domain: calendar
files: [production.ics]
description: An amateur theatre's spring production, from auditions to get-out.
origin: model-written
