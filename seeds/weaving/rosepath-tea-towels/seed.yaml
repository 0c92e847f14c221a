domain: weaving
files: [towels.wif]
description: Four-shaft rosepath towels with a striped warp, colour bands and the weaver's notes.
origin: model-written
