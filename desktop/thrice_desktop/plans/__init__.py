"""Plans as editable trees."""
