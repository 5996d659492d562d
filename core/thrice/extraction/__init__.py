"""The same few fields from many documents, each value tied to the line that states it."""
