"""The PATH of the user's terminal, for an app that the Finder or the Dock started."""

import functools
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_OF_THE_FINDER = {"/usr/bin", "/bin", "/usr/sbin", "/sbin"}
_USUAL = ("/opt/homebrew/bin", "/usr/local/bin", "~/.local/bin")
_SECONDS = 5


def adopt_shell_path() -> None:
    """Without it, npx, uvx, npm and the user's Python are not found. Only PATH is taken over."""
    if sys.platform == "darwin" and set(os.get_exec_path()) <= _OF_THE_FINDER:
        os.environ["PATH"] = shell_path(os.environ.get("SHELL", "/bin/zsh"))


@functools.cache
def shell_path(shell: str) -> str:
    folders = _ask(shell) or [str(Path(folder).expanduser()) for folder in _USUAL]
    return os.pathsep.join(dict.fromkeys([*folders, *os.get_exec_path()]))


def _ask(shell: str) -> list[str]:
    """Version managers set themselves up only in an interactive shell.

    The answer goes through a file, since a profile may print a greeting, or start a program that
    keeps a pipe open.
    """
    with suppress(OSError, subprocess.SubprocessError), tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "path")
        subprocess.run(
            [shell, "-i", "-l", "-c", '/usr/bin/printenv PATH > "$THRICE_ANSWER"'],
            env=os.environ | {"THRICE_ANSWER": str(answer)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_SECONDS,
            start_new_session=True,
        )
        listed = os.fsdecode(answer.read_bytes()).strip().split(os.pathsep)
        return [each for each in listed if Path(each).is_absolute()]
    return []
