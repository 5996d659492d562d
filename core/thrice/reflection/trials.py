"""Stored tasks, replayed in pairs."""

from thrice.agent.runner import Runner


class Trials:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
