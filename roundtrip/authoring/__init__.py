"""Making seeds from documents, and checking that they measure something."""
