from tests.core.agent.conftest import thrice

__all__ = ["thrice"]
