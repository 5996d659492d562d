"""Saved agents, and the work that they hand to each other."""
