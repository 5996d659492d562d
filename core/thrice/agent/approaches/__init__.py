"""The ways to attempt a goal."""
