"""The four kinds of model, behind one interface. Nothing here retries, stores or counts money."""
