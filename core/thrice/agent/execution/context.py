"""What every part of one run works with."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec

from thrice.agent.execution.calls import Caller
from thrice.agent.execution.external import ExternalCalls
from thrice.agent.execution.finished_steps import FinishedSteps
from thrice.agent.execution.interruptions import Refused
from thrice.agent.execution.meter import Meter
from thrice.agent.execution.recorder import Recorder
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.secrets import Secrets
from thrice.agent.execution.services import Services
from thrice.agent.execution.user import User
from thrice.documents import DocumentReader
from thrice.errors import ThriceError
from thrice.messages import msg
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.workspace import Outcome, Sandbox, Workspace


class CannotDo(ThriceError):
    """No further attempt could help: the goal fails, and this is why."""


@dataclass(frozen=True)
class RunContext:
    request: RunRequest
    settings: Settings
    workspace: Workspace
    sandbox: Sandbox
    reader: DocumentReader
    caller: Caller
    recorder: Recorder
    stop: StopSignal
    services: Services
    user: User
    calls_out: ExternalCalls
    meter: Meter
    steps: FinishedSteps
    secrets: Secrets

    @property
    def temperature(self) -> float | None:
        """The user's choice, if there is one."""
        chosen = self.request.temperature
        return self.settings.temperature if chosen is None else chosen

    def run_script(self, script: str) -> Outcome:
        """On Thrice's Python, unless it imports what only the folder's own may have."""
        self.services.toolbox.require("run_python", self.request.tool_names)
        modules = re.findall(r"(?m)^\s*(?:import|from) +(\w+)", script)
        own_python = all(module in sys.modules or find_spec(module) for module in modules)

        def run() -> Outcome:
            seconds = self.settings.script_seconds
            return self.sandbox.run_python(
                script, self.workspace, self.stop, seconds, own_python=own_python
            )

        confined = self.sandbox.confines_script(self.workspace, own_python)
        return self._run(msg("Run this script"), script, confined, run)

    def run_command(self, command: str) -> Outcome:
        self.services.toolbox.require("run_shell", self.request.tool_names)

        def run() -> Outcome:
            seconds = self.settings.script_seconds
            return self.sandbox.run(command, self.workspace, self.stop, seconds)

        return self._run(msg("Run this command"), command, self.sandbox.confined, run)

    def approve(self, code: str) -> bool:
        """Whether `code` may run with no sandbox. A refusal with feedback raises `Refused`."""
        try:
            return self.user.permit("unconfined", msg("Run this with no sandbox"), code)
        except Refused as refused:
            if refused.feedback:
                raise
            return False

    def _run(self, what: str, code: str, confined: bool, run: Callable[[], Outcome]) -> Outcome:
        def cleared() -> Outcome:
            self.meter.before_step()
            if confined:
                self.user.clear_step(what, code)
            elif not self.approve(code):
                raise CannotDo(
                    msg("There is no sandbox, and running a script unconfined was not approved."),
                    self.sandbox.why_not,
                )
            self.recorder.phase("running")
            return run()

        self.user.steps_cleared += 1
        return self.steps.once_on(self.workspace, (what, code), Outcome, cleared)
