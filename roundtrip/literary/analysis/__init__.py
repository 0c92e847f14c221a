"""The literary tasks' scores, from stored answers and labels."""
