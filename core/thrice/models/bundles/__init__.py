"""A model and the embedder in one file, for a computer that has no network."""
