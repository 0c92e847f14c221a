domain: protein
files: [peptide.pdb]
description: An invented crystal structure of a disulfide-bridged hexapeptide, with computed coordinates.
origin: model-written
