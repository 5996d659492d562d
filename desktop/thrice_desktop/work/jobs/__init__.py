"""Saved jobs: a task that is run again on other files."""
