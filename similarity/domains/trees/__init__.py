"""Nested objects and arrays."""
