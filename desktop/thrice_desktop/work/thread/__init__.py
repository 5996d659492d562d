"""The conversation: goals, steps and attempts in sentences, and the reply box."""
