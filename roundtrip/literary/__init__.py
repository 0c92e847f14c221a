"""The paired literary tasks: claims about a passage, and creativity in translating it."""
