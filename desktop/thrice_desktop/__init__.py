"""The window.

`launcher`, `window` and `frame.shell` paint before the core is open, so they import neither it nor
pydantic at the top. `bridge` is the only way off the GUI thread. A task's view is built from its
events alone, and `state` holds what outlives the window.
"""
