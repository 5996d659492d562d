"""Code, not the model, chooses what the model gets to see."""
