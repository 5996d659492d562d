"""The LanceDB search tables, which follow the journal and can be made anew from it."""
