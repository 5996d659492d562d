"""Pages on which only position says what belongs together: PDF files, scans and photos."""
