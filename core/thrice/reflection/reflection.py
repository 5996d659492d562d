"""When and how Thrice looks back."""

from thrice.agent.runner import Runner


class Reflection:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def close(self) -> None:
        """Stop a pass that is under way."""
