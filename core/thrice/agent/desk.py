"""What every part of one run works with."""

from collections.abc import Mapping
from dataclasses import dataclass

from thrice.agent.calls import Caller
from thrice.agent.parts import Approve, Parts
from thrice.agent.recorder import Recorder
from thrice.agent.request import RunRequest
from thrice.documents import DocumentReader
from thrice.errors import ThriceError
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.workspace import Outcome, Sandbox, Workspace

__all__ = ["Approve", "CannotDo", "Desk"]


class CannotDo(ThriceError):
    """No further attempt could help: the goal fails, and this is why."""


@dataclass(frozen=True)
class Desk:
    request: RunRequest
    settings: Settings
    workspace: Workspace
    sandbox: Sandbox
    reader: DocumentReader
    caller: Caller
    recorder: Recorder
    stop: StopSignal
    approve: Approve
    parts: Parts

    @property
    def temperature(self) -> float | None:
        """The user's choice, if there is one."""
        chosen = self.request.temperature
        return self.settings.temperature if chosen is None else chosen

    def run_script(
        self, script: str, extras: Mapping[str, bytes] | None = None, *, own_python: bool = False
    ) -> Outcome:
        self._clear(script)
        seconds = self.settings.script_seconds
        return self.sandbox.run_python(
            script, self.workspace, self.stop, seconds, extras, own_python
        )

    def run_command(self, command: str) -> Outcome:
        self._clear(command)
        return self.sandbox.run(command, self.workspace, self.stop, self.settings.script_seconds)

    def _clear(self, code: str) -> None:
        if not self.sandbox.confined and not self.approve(code):
            self.stop.raise_if_set()
            raise CannotDo(
                "There is no sandbox, and running a script unconfined was not approved.",
                self.sandbox.why_not,
            )
        self.recorder.phase("running")
