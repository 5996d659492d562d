"""Work on finished runs: scores, lessons, curation and trials."""
