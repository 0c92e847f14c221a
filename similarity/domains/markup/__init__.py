"""XML vocabularies. Entities and includes are never resolved."""
