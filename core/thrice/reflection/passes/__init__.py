"""A pass over the memory: lessons, tidying, and what only the user may decide."""
