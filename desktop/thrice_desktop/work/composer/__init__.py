"""Where a task is written."""
