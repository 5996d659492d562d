"""The Work page while no task is open."""
