"""Thrice over HTTP, for programs on the same computer."""
