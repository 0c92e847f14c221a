domain: mathlean
files: [Stock.lean]
description: Lean 4 definitions and proofs about stock movements, crates and run-length shelves.
origin: model-written
