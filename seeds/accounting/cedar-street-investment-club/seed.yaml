domain: accounting
files: [club.ledger]
description: An investment club's year in Ledger, with share lots, prices, dividends and members' capital.
origin: model-written
