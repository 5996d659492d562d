from tests.core.agent.conftest import folder, model_says, thrice

__all__ = ["folder", "model_says", "thrice"]
