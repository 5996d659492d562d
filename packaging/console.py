"""What the launcher says and asks."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

_DOWNLOAD = re.compile(r"\s*Download(?:ing|ed) (\S+)(?: \(([\d.]+)([KMG])iB\))?\s*")
_MEGABYTES = {"K": 1 / 1024, "M": 1, "G": 1024}
_BAR = 20


class Failure(Exception):
    """The cause and the remedy, for the user."""


def say(text: str) -> None:
    """Standard output is kept for the command that is launched."""
    print(text, file=sys.stderr, flush=True)


def ask(question: str) -> bool | None:
    """None when nobody is there to answer."""
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def run(*command: str | Path, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False


class Progress:
    """One line for a step: its time, and how many of uv's downloads have arrived."""

    def __init__(self, title: str) -> None:
        self._title, self._started = title, time.monotonic()
        self._sizes: dict[str, float] = {}
        self._waiting: dict[str, float] = {}
        self._ended = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> Progress:
        if sys.stderr.isatty():
            self._painter.start()
        else:
            say(self._title)
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        if self._painter.ident:
            self._painter.join()
            say("")

    def read(self, line: str) -> None:
        if found := _DOWNLOAD.fullmatch(line):
            name, size, unit = found.groups()
            if size:
                self._sizes[name] = self._waiting[name] = float(size) * _MEGABYTES[unit]
            else:
                self._waiting.pop(name, None)

    def line(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        text, waiting = f"{self._title}  {minutes}:{seconds:02}", dict(self._waiting)
        if total := sum(dict(self._sizes).values()):
            done = max(0, total - sum(waiting.values()))
            text += f"  [{'#' * round(_BAR * done / total):-<{_BAR}}] {done:.0f}/{total:.0f} MB"
        return f"{text}  {max(waiting, key=waiting.__getitem__)}" if waiting else text

    def _paint(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._ended.wait(0.2)
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{self.line():<{width}.{width}}", end="", file=sys.stderr, flush=True)
