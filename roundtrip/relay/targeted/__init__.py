"""Targeted edits: "change this, and leave the rest alone", drawn from the records of the document as it stands."""
