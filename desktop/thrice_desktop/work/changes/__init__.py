"""A proposed change, shown in the form that suits the file."""
