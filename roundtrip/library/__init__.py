"""What is run: seeds, their edits, and the files and names that stand for them."""
