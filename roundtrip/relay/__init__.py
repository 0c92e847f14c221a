"""Seeds, the schedule of edits, editors, forward checks, and the loop that chains them."""
