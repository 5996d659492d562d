"""Finding tables in sheets and delimited files, and typing their columns."""
