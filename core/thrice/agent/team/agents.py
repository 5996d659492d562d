"""Saving, listing and running agents."""

from thrice.agent.runner import Runner


class Agents:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
