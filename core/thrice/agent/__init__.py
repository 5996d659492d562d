"""The goal loop, its checks and its critique."""
