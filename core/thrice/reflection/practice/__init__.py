"""Going back to the tasks that went wrong."""
