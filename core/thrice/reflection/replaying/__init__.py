"""Stored tasks run again, alone or in pairs."""
