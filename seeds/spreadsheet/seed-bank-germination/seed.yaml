domain: spreadsheet
files: [germination.csv]
description: A seed bank's germination tests, with padded ids, gaps, quoted notes and long barcodes.
origin: model-written
