domain: accounting
files: [club.ledger]
description: The opening of cedar-street-investment-club, cut to about 1,000 tokens.
origin: model-written
