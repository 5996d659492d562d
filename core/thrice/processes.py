"""Telling whether a process that was noted down still runs, although ids are reused."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

Identity = tuple[int, float]  # a process id with its start time

_own: set[Identity] = set()


def identity_of(pid: int) -> Identity:
    identity = pid, psutil.Process(pid).create_time()
    if pid == os.getpid():
        _own.add(identity)
    return identity


def living(identity: Identity | None, holding: Path) -> psutil.Process | None:
    """Start times shift when the clock is set, so it is enough that it is `holding` a file open."""
    if identity is None:
        return None
    pid, started = identity
    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        if identity in _own or abs(process.create_time() - started) < 2:
            return process
        # This process holds the file too, but may have taken over the id of one that crashed.
        held = process.open_files() if pid != os.getpid() else []
        if holding.resolve() in (Path(file.path) for file in held):
            return process
    return None
