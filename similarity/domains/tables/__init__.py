"""Delimited and fixed-width rows."""
