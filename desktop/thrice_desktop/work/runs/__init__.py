"""Starting, queueing and following runs."""
