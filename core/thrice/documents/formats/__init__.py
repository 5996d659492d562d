"""One reader for each kind of document. Each gives the text that the file shows."""
