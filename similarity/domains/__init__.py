"""The built-in parsers, by family.

A domain is the module of its own name; what a family shares is in modules that start with an underscore.
A library is imported inside the parser that needs it, which keeps the others quick and unaffected by it.
"""
