"""The Thrice window."""
