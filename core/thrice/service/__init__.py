"""The HTTP service behind `thrice serve`."""
