"""Running one process tree within limits on time, memory and output."""

import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.workspace.sight import Missed

if TYPE_CHECKING:
    import psutil

if sys.platform == "win32":
    from thrice.workspace.windows.job_object import JobProcess as _Process
else:
    from thrice.workspace.process_group import ProcessGroup as _Process

_KEPT_BYTES = 64 * 1024  # of each end of each stream
_WATCH_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    stdout: str = ""
    stderr: str = ""  # ends with the reason, if a limit ended the process
    timed_out: bool = False
    seconds: float = 0
    exceeded: str = ""  # the limit that ended it, in words
    read: tuple[str, ...] = ()  # the folder's files that a Python script opened for reading
    missed: Missed = Missed()  # noqa: RUF009

    @property
    def ok(self) -> bool:
        return self.exit_code == 0 and not self.timed_out and not self.exceeded

    @property
    def output(self) -> str:
        gap = "\n" if self.stdout and self.stderr and not self.stdout.endswith("\n") else ""
        return self.stdout + gap + self.stderr


@dataclass(frozen=True)
class Limits:
    memory_bytes: int = 2 * 2**30
    output_bytes: int = 32 * 2**20
    file_bytes: int = 256 * 2**20  # on top of the folder's own size
    processes: int = 256
    disk_bytes: int = 2 * 2**30  # written in all, so that many files cannot fill the disk
    fetched_bytes: int = 8 * 2**30  # of large files that a program can only use as copies


def run_process(
    arguments: Sequence[str] | str,
    folder: Path,
    environment: Mapping[str, str],
    stop: StopSignal,
    seconds: float,
    limits: Limits,
    container: Sequence[str] = (),
) -> Outcome:
    """When this returns or raises Stopped, the process and its descendants have been ended.

    They also end if Thrice crashes. `container` names an AppContainer, on Windows.
    """
    stop.raise_if_set()
    started = time.monotonic()
    process = _Process(arguments, folder, environment, container)
    assert process.stdout and process.stderr
    tree, wake = _Tree(process), threading.Event()
    streams = [
        _Stream(pipe, limits.output_bytes, wake) for pipe in (process.stdout, process.stderr)
    ]
    exceeded, timed_out = "", False
    try:
        threading.Thread(target=_wake_at_exit, args=(process, wake), daemon=True).start()
        with stop.interrupting(wake.set):
            while not (exceeded or wake.wait(_WATCH_SECONDS)):
                timed_out = time.monotonic() - started > seconds
                exceeded = (
                    msg("ran for more than {seconds:g} s", seconds=seconds)
                    if timed_out
                    else tree.excess(limits)
                )
    finally:
        tree.end()
    stdout, stderr = (stream.text() for stream in streams)
    stop.raise_if_set()
    if any(stream.size > limits.output_bytes for stream in streams):
        exceeded = msg("printed more than {megabytes} MB", megabytes=limits.output_bytes >> 20)
    if exceeded:
        stderr = f"{stderr.rstrip()}\nIt {exceeded} and was ended.\n".lstrip()
    return Outcome(
        process.returncode, stdout, stderr, timed_out, time.monotonic() - started, exceeded
    )


def _wake_at_exit(process: _Process, wake: threading.Event) -> None:
    # Waiting with a time-out polls, which would add up to 50 ms to every run.
    process.wait()
    wake.set()


class _Stream:
    """Drains a pipe, keeping its start and its end."""

    def __init__(self, pipe: IO[bytes], most: int, overflow: threading.Event) -> None:
        self.size = 0
        self._kept = bytearray()
        self._reader = threading.Thread(
            target=self._drain, args=(pipe, most, overflow), daemon=True
        )
        self._reader.start()

    def _drain(self, pipe: IO[bytes], most: int, overflow: threading.Event) -> None:
        with pipe:
            while chunk := pipe.read(_KEPT_BYTES):
                self.size += len(chunk)
                self._kept += chunk
                del self._kept[_KEPT_BYTES:-_KEPT_BYTES]
                if self.size > most:
                    overflow.set()

    def text(self) -> str:
        self._reader.join(1)  # without a sandbox, a daemon that got away may hold the pipe
        kept = bytes(self._kept)
        if left_out := self.size - len(kept):
            note = f"\n[… {left_out} bytes left out …]\n".encode()
            kept = kept[:_KEPT_BYTES] + note + kept[_KEPT_BYTES:]
        return kept.decode(errors="replace").replace("\r\n", "\n")


class _Tree:
    def __init__(self, process: _Process) -> None:
        self._process = process
        self._members: set[psutil.Process] = set()

    def excess(self, limits: Limits) -> str:
        import psutil

        self._gather()
        if len(self._members) > limits.processes:
            return msg("started more than {processes} processes", processes=limits.processes)
        used = written = 0
        for member in self._members:
            with suppress(psutil.Error):
                used += member.memory_info().rss
                if hasattr(member, "io_counters"):  # macOS has none
                    written += member.io_counters().write_bytes
        if written > limits.disk_bytes:
            return msg("wrote more than {megabytes} MB", megabytes=limits.disk_bytes >> 20)
        if used > limits.memory_bytes:
            return msg(
                "used more than {megabytes} MB of memory", megabytes=limits.memory_bytes >> 20
            )
        return ""

    def end(self) -> None:
        if self._process.returncode is None:
            self._gather()
        self._process.kill()
        if self._members:
            import psutil

            for member in self._members:  # those that left the group
                with suppress(psutil.Error):
                    member.kill()
        self._process.wait()

    def _gather(self) -> None:
        import psutil

        with suppress(psutil.Error):
            root = psutil.Process(self._process.pid)
            self._members.update([root, *root.children(recursive=True)])
        self._members = {member for member in self._members if member.is_running()}
