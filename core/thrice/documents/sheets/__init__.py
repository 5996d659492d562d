"""The raw cells of each kind of file that holds tables."""
