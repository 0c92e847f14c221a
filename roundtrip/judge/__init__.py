"""Pass/fail rules: deterministic ones, and those that a model judges."""
