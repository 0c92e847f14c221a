domain: accounting
files: [2024-q3.journal]
description: The opening of translator-in-leipzig, cut to about 1,000 tokens.
origin: model-written
