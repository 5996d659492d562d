"""Scripts that met a goal, kept to run again on other data."""
