"""Processes and confinement on Windows. Only `inside` can be imported elsewhere."""
