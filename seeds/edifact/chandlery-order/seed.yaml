domain: edifact
files: [order.edi]
description: A chandlery's spring order to a rope maker, a rush order and a change to an earlier one.
origin: model-written
