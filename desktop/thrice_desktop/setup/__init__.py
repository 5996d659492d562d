"""From a bare computer to a first example."""
