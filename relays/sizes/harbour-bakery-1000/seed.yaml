domain: accounting
files: [bakery.ledger]
description: The opening of harbour-bakery, cut to about 1,000 tokens.
origin: model-written
