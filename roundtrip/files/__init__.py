"""Users' files: validation, tables, downloads and selection."""
