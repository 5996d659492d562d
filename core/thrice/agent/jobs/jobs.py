"""Saving, listing and running jobs."""

from thrice.agent.runner import Runner


class Jobs:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
