"""Saved jobs: a goal with the script that met it."""
