domain: earncall
files: [call.txt]
description: The opening of kestrel-cold-chain, cut to about 500 tokens.
origin: model-written
