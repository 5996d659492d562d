"""The user's corrections and ratings."""
