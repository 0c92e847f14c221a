domain: accounting
files: [bakery.ledger]
description: A small bakery's March in Ledger, with VAT, payroll, trade customers and an oven loan.
origin: model-written
