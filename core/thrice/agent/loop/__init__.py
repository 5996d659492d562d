"""One goal's attempts, the best of them, and how far to trust it."""
