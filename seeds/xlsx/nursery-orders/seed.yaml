domain: xlsx
files: [orders.xlsx]
description: A tree nursery's orders, prices and summary, with formulas, names, a validation and a chart.
origin: model-written
