domain: crystal
files: [batio3.cif]
description: Three phases of barium titanate from neutron powder data, in four data blocks.
origin: model-written
