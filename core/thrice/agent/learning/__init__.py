"""What a run takes from the memory, and what it and its user leave there."""
