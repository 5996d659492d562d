"""What this computer can run, and which model to offer on it."""
