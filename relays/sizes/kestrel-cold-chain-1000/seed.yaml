domain: earncall
files: [call.txt]
description: The opening of kestrel-cold-chain, cut to about 1,000 tokens.
origin: model-written
