"""What the user asked for, read once."""
