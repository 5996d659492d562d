"""What a run works with: model calls, recording, limits and the user."""
