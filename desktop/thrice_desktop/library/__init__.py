"""The Library page, and showing a cited passage in its file."""
