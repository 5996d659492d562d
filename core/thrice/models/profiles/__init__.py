"""The test drive of a model, and what it found."""
