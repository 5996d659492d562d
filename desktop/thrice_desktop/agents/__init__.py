"""Choosing and editing saved agents, and trusting a folder's instructions."""
