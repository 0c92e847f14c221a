domain: python
files: [water_bills.py]
description: The opening of allotment-water-bills, cut to about 1,000 tokens.
origin: model-written
