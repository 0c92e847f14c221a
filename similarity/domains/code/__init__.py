"""Source code and notations with a grammar. None of it is ever run."""
