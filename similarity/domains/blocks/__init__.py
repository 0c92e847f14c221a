"""Entries of keyed lines or tagged fields."""
