"""The parent's end of `encoder`."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from thrice.messages import msg
from thrice.stopping import StopSignal


class WorkerFailed(Exception):
    pass


class Worker:
    def __init__(self, job: str, target: str, **environment: str) -> None:
        quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        self._process = subprocess.Popen(
            # -P: a torch.py in the user's folder is not ours.
            [sys.executable, "-P", "-m", "thrice.models.embedding.encoder", job, target],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | quiet | environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, stop: StopSignal, request: object = None) -> Any:
        """Send the request, if there is one, and wait for the next reply."""
        assert self._process.stdin and self._process.stdout
        try:
            with stop.interrupting(self._process.kill):
                if request is not None:
                    with suppress(OSError):  # a worker that failed has left its reason to read
                        pickle.dump(request, self._process.stdin)
                        self._process.stdin.flush()
                reply, problem = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            reply, problem = None, msg("its process ended, perhaps for lack of memory")
        except KeyboardInterrupt:
            self.close()
            raise
        if problem:
            self.close()
            stop.raise_if_set()
            raise WorkerFailed(problem)
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for stream in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                if stream:
                    stream.close()
