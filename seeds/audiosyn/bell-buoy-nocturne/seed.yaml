domain: audiosyn
files: [nocturne.csd]
description: A short Csound piece for bells, drone, plucked string and surf, with a shared reverb.
origin: model-written
