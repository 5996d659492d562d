"""From a query to the entries that answer it."""
