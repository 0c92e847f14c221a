domain: python
files: [water_bills.py]
description: The opening of allotment-water-bills, cut to about 500 tokens.
origin: model-written
