"""The Python API, which mirrors the commands. `roundtrip` exports it, and docs/reference/api.md describes it."""
