domain: accounting
files: [2024-q3.journal]
description: A freelance translator's quarter in hledger, with decimal commas, three currencies and balance assertions.
origin: model-written
