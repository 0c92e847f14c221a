"""Programming languages, each described to one reader that is built on tree-sitter."""
