domain: crystal
files: [olivine.cif]
description: An olivine from a mantle xenolith, with shared sites, symmetry-coded bonds and a microprobe table.
origin: model-written
