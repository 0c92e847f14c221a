domain: python
files: [water_bills.py]
description: A script that shares an allotment society's water bill among its plots.
origin: model-written
