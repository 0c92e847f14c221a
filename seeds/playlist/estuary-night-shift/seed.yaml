domain: playlist
files: [night-shift.xspf]
description: One hour of a community radio programme, with rotation, flags and the presenter's notes.
origin: model-written
