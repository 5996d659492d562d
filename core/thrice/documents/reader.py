"""Reading documents in a child process, so that a bad file costs only that file."""

import base64
import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from thrice.documents import limits
from thrice.documents.document import Document, Doubt, Section
from thrice.errors import NoText, UnreadableFile
from thrice.messages import msg, with_messages
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

_POLL_SECONDS = 0.05


class DocumentReader:
    """The child starts on first use, serves file after file, and is replaced if it fails."""

    def __init__(
        self,
        seconds: float = limits.READER_SECONDS,
        memory_bytes: int = limits.READER_BYTES,
        cache: Path | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> None:
        """`cache` is a folder in which to keep recognised text."""
        self._cache, self._on_progress = cache, on_progress
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._lock = threading.RLock()
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(
        self, path: Path, stop: StopSignal | None = None, on_progress: OnProgress | None = None
    ) -> Document:
        """`on_progress`, or else the reader's, hears of each page that has to be recognised."""
        cache = self._cache and str(self._cache.absolute())
        answer = self._ask(path, stop, on_progress or self._on_progress, cache=cache)
        sections = [Section(*part) for part in answer["sections"]]
        return Document(path.name, sections, answer["notes"], [Doubt(*d) for d in answer["doubts"]])

    def picture(
        self, path: Path, page: int = 1, turn: float = 0, stop: StopSignal | None = None
    ) -> bytes:
        """A page of a PDF or of a picture as a JPEG, set upright by its section's `turn`."""
        answer = self._ask(path, stop, ignore_progress, page=page, turn=turn)
        return base64.b64decode(answer["picture"])

    def _ask(
        self, path: Path, stop: StopSignal | None, on_progress: OnProgress, **request: object
    ) -> Any:
        stop = stop or StopSignal()
        with self._lock:
            if self._child and self._child.process.poll() is not None:
                self.close()
            self._child = child = self._child or _Child()
            try:
                child.ask(json.dumps({"path": str(path.absolute()), **request}))
                while "progress" in (answer := self._wait(child, path.name, stop)):
                    on_progress(Progress(*answer["progress"]))
            except BaseException:
                self.close()
                raise
        if "error" in answer:
            raise (NoText if answer.get("no_text") else UnreadableFile)(*answer["error"])
        return answer

    def _wait(self, child: "_Child", name: str, stop: StopSignal) -> dict[str, Any]:
        deadline = time.monotonic() + self._seconds
        while time.monotonic() < deadline:
            stop.raise_if_set()
            with suppress(queue.Empty):
                if (line := child.answers.get(timeout=_POLL_SECONDS)).endswith(b"\n"):
                    return with_messages(json.loads(line))
                raise UnreadableFile(
                    msg("{name} crashed the reader.", name=name), limits.SAVE_AGAIN
                )
            if child.memory_bytes() > self._memory_bytes:
                megabytes = self._memory_bytes // limits.MEGABYTE
                raise UnreadableFile(
                    msg(
                        "{name} needs more than {megabytes:,} MB of memory to read.",
                        name=name,
                        megabytes=megabytes,
                    ),
                    limits.SPLIT_IT,
                )
        raise UnreadableFile(
            msg(
                "{name} takes more than {seconds:g} seconds to read.",
                name=name,
                seconds=self._seconds,
            ),
            limits.SPLIT_IT,
        )

    def close(self) -> None:
        with self._lock:
            if self._child:
                self._child.end()
            self._child = None


class _Child:
    def __init__(self) -> None:
        # Not multiprocessing, which would run the caller's main script again. -P keeps the
        # current folder, which may be the user's, off the import path.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "thrice.documents.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is the parent's to handle
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._listener = threading.Thread(
            target=self._listen, args=[self.process.stdout], daemon=True
        )
        self._listener.start()

    def _listen(self, output: IO[bytes]) -> None:
        for line in output:
            self.answers.put(line)
        self.answers.put(b"")

    def ask(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError):  # a child that died is noticed by its silence
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def memory_bytes(self) -> int:
        import psutil

        try:
            return psutil.Process(self.process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()
            self._listener.join()
