"""DELEGATE-52: its environments as seeds, and its result logs as runs."""
