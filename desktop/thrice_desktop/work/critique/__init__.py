"""The critique rounds: checks against attempts."""
