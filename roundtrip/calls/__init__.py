"""The one way to a model: stored, retried, paced and budgeted."""
