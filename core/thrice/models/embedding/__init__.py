"""The embedders that `thrice.models.embedder` opens."""
