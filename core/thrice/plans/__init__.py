"""Large goals as trees of steps."""
