domain: html
files: [index.html]
description: The entry page of an open-water swim, with a timetable, a form, a style sheet and a script.
origin: model-written
