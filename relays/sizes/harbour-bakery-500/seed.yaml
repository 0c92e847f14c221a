domain: accounting
files: [bakery.ledger]
description: The opening of harbour-bakery, cut to about 500 tokens.
origin: model-written
