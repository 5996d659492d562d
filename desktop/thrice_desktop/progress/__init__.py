"""The Progress page: whether Thrice is getting better at the user's own tasks."""
