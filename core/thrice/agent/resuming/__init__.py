"""Going on with a run that was cut short."""
