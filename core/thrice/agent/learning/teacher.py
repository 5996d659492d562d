"""The user's corrections and ratings."""

from thrice.agent.runner import Runner


class Teacher:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
