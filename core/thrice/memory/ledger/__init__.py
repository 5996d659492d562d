"""Entries in the journal, which is their master copy: writing, revising and erasing them."""
