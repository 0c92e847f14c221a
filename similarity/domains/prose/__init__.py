"""Text written for people to read."""
