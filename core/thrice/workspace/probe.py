"""The trial that a sandbox must pass before Thrice calls it one."""

import os
import platform
import select
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thrice.errors import ThriceError
from thrice.folders import machine_folder
from thrice.stopping import StopSignal
from thrice.workspace.path_entries import digest_of
from thrice.workspace.process import Outcome
from thrice.workspace.scratch import Workspace

RunPython = Callable[[str, Workspace, StopSignal, float], Outcome]

_SECONDS = 60
_REMEMBERED_SECONDS = 24 * 3600
# `_socket` loads in a tenth of the time of `socket`. Windows drops the connection rather than
# refusing it, hence the time-out.
_SCRIPT = """
import _socket
try:
    print(open({private!a}).read())
except OSError:
    pass
try:
    connection = _socket.socket()
    connection.settimeout(0.5)
    connection.connect({address!a})
except OSError:
    pass
open("written", "w").close()
"""


def problem_with(name: str, run_python: RunPython) -> str:
    """Why the sandbox of that name cannot be trusted, or nothing if it can.

    On Linux it is tried every time, which is quick. Elsewhere Python starts slowly, so the trial
    also loads the libraries, and a success stands for a day.
    """
    if sys.platform == "linux":
        return trial(run_python)
    return remembered(name, lambda: trial(run_python, "import pandas"))


def trial(run_python: RunPython, imports: str = "") -> str:
    secret, stop = os.urandom(16).hex(), StopSignal()
    try:
        with (
            tempfile.TemporaryDirectory(prefix="thrice-", ignore_cleanup_errors=True) as scratch,
            Workspace.open(None, Path(scratch), stop) as workspace,
            socket.create_server(("127.0.0.1", 0)) as listener,
            _private_file(secret) as private,
        ):
            script = imports + _SCRIPT.format(private=str(private), address=listener.getsockname())
            outcome = run_python(script, workspace, stop, _SECONDS)
            was_reached = bool(select.select([listener], [], [], 0)[0])
            has_written = (workspace.path / "written").exists()
    except (OSError, ThriceError) as error:
        return f"could not be tried: {error}"
    if not (outcome.ok and has_written):
        lines = outcome.stderr.strip().splitlines() or [f"exit code {outcome.exit_code}"]
        return f"does not run Python: {lines[-1]}"
    if secret in outcome.stdout:
        return "lets a script read the home folder."
    return "lets a script use the network." if was_reached else ""


def remembered(name: str, find_problem: Callable[[], str]) -> str:
    """A failure is never remembered, so that a remedy works at once."""
    record = machine_folder() / "sandbox-trial"
    setting = (name, sys.executable, sys.version, platform.node(), platform.version())
    mark = digest_of(ascii(setting).encode()).encode()
    with suppress(OSError):
        age = time.time() - record.stat().st_mtime
        if record.read_bytes() == mark and abs(age) < _REMEMBERED_SECONDS:
            return ""
    if not (problem := find_problem()):
        with suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_bytes(mark)
    return problem


@contextmanager
def _private_file(text: str) -> Iterator[Path]:
    """A service's account may have no home folder to write in; then its temporary one stands in."""
    try:
        descriptor, name = tempfile.mkstemp(prefix=".thrice-trial-", dir=Path.home())
    except (OSError, RuntimeError):
        descriptor, name = tempfile.mkstemp(prefix="thrice-trial-")
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
