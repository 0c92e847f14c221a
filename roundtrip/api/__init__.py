"""The Python API, which mirrors the commands. `roundtrip` exports it, and docs/api.md describes it."""
