"""The literary results as tables, figures and files."""
