"""The ways to make an attempt, one to a file, each with its prompt."""
