"""The user's own checks: the only evidence that can verify a result."""
