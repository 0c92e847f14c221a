"""The built-in parsers, by family.

A domain is the module of its own name; what a family shares is in modules that start with an underscore.
Optional libraries are imported inside the parser, so that a missing one affects only its own domain.
"""
