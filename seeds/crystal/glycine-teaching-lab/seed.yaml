domain: crystal
files: [glycine.cif]
description: A student's single-crystal refinement of glycine, with displacement parameters, geometry and hydrogen bonds.
origin: model-written
