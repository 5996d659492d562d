"""Putting new data in place of old, which is kept. A swap that a crash cut short is finished."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from thrice.errors import StorageError
from thrice.files import flush_folder, write_atomically
from thrice.messages import msg
from thrice.upkeep.folder_layout import INCOMING, SET_ASIDE
from thrice.workspace.path_entries import remove

_PLAN = "swap.json"  # once it is there, the swap goes forward whatever happens


@contextmanager
def staging(home: Path) -> Iterator[Path]:
    """An empty folder for the new data. It goes again unless `swap` was reached."""
    incoming = home / INCOMING
    incoming.mkdir(mode=0o700)
    try:
        yield incoming
    finally:
        if not (incoming / _PLAN).exists():
            remove(incoming)


def swap(home: Path, outgoing: Iterable[str], reason: str) -> Path | None:
    """Move the staged data in. Returns the folder that holds what it replaced, if anything."""
    names = {*outgoing, *(path.name for path in (home / INCOMING).iterdir())}
    present = sorted(name for name in names if (home / name).exists())
    aside = None
    if present:
        (home / SET_ASIDE).mkdir(exist_ok=True, mode=0o700)
        prefix = f"{datetime.now():%Y-%m-%d-%H%M%S}-{reason}-"
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=home / SET_ASIDE))
    _plan(home, aside.name if aside else "", present)
    finish_swap(home)
    return aside


def finish_swap(home: Path) -> bool:
    """Whether there was one to finish. Data that was never complete is dropped."""
    incoming = home / INCOMING
    if not (incoming / _PLAN).exists():
        remove(incoming)
        return False
    try:
        plan = json.loads((incoming / _PLAN).read_bytes())
        aside, outgoing = home / SET_ASIDE / plan["aside"], list(plan["outgoing"])
    except (ValueError, LookupError, TypeError, IsADirectoryError) as error:
        raise StorageError(
            msg(
                "A restore or repair was cut short, and its plan in {folder} is damaged.",
                folder=incoming,
            ),
            msg("Move that folder out of the data folder, then restore a backup."),
        ) from error
    for name in outgoing:
        if (home / name).exists():
            (home / name).rename(aside / name)
    flush_folder(aside)
    _plan(home, plan["aside"], [])  # from here on, those names mean the new data
    for path in incoming.iterdir():
        if path.name != _PLAN and not path.name.startswith("."):
            path.rename(home / path.name)
    flush_folder(home)
    remove(incoming)
    return True


def _plan(home: Path, aside: str, outgoing: list[str]) -> None:
    plan = {"aside": aside, "outgoing": outgoing}
    write_atomically(home / INCOMING / _PLAN, json.dumps(plan).encode())
