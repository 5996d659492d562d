"""One task's page, and what the user does to it."""
