"""Starting, ordering, resuming and caching runs."""
