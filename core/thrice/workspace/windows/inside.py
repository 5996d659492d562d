"""Runs inside the sandbox, before a script: makes Python on Windows behave as it does elsewhere."""

import builtins
import io
import os
import sys

_open, _mkdir = io.open, os.mkdir


def _open_untranslated(  # type: ignore[no-untyped-def]
    file, mode="r", buffering=-1, encoding=None, errors=None, newline=None, *more, **named
):
    """`csv.writer` ends its rows in CR LF, which Windows would write as CR CR LF."""
    if newline is None and "b" not in mode and "r" not in mode:
        newline = ""
    return _open(file, mode, buffering, encoding, errors, newline, *more, **named)


def _mkdir_inheriting(path, mode=0o777, **named):  # type: ignore[no-untyped-def]
    """Since Python 3.12.4, mode 0o700 locks an AppContainer out of its own temporary folders."""
    _mkdir(path, **named)


def adjust() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _open_untranslated
    vars(os)["mkdir"] = _mkdir_inheriting
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(newline="")
