"""Changing workbooks and Word files so that all that was not touched stays."""
