"""A process in a group of its own on Linux and macOS, which ends when Thrice does."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"

# Only Thrice holds the other end of its input, so the second `read` returns when Thrice is gone.
_WATCHER = 'read group && { read nothing; kill -s KILL -- "-$group"; }'


class ProcessGroup(subprocess.Popen[bytes]):
    def __init__(
        self,
        arguments: Sequence[str] | str,
        folder: Path,
        environment: Mapping[str, str],
        container: Sequence[str] = (),
    ) -> None:
        assert not container
        self._watcher = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHER],
            env={},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        assert self._watcher.stdin
        try:
            super().__init__(
                arguments,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except BaseException:
            self._watcher.communicate()
            raise
        self._watcher.stdin.write(b"%d\n" % self.pid)

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        with self._watcher:
            self._watcher.kill()
