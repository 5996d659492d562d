"""Making, editing and running plans."""

from thrice.agent.runner import Runner


class Plans:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
