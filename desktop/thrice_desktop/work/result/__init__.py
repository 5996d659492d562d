"""What stands beside the thread: the result, its changes and its sources."""
