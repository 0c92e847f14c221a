domain: accounting
files: [2024-q3.journal]
description: The opening of translator-in-leipzig, cut to about 500 tokens.
origin: model-written
