"""The ways in which a step can be carried out."""
