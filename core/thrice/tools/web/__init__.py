"""Searching the web and reading a page, once the user has turned that on."""
