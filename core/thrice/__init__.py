"""Thrice: a local-first agent that thinks thrice before it acts."""
