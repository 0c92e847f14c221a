domain: accounting
files: [club.ledger]
description: The opening of cedar-street-investment-club, cut to about 500 tokens.
origin: model-written
