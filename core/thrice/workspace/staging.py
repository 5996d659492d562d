"""What one script or command is given: its files, its view of the disk and its environment."""

import json
import os
import shlex
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from thrice.workspace.confinement import CACHE_AT, FILES_AT, ORIGINAL_AT, TEMPORARY_AT, View
from thrice.workspace.interpreters import Interpreter, visible_for
from thrice.workspace.path_entries import name_of, open_up, parents_of, remove
from thrice.workspace.scratch import Workspace
from thrice.workspace.survey import HISTORY_NAMES

_MOST_MASKS = 2000  # bubblewrap takes 9,000 arguments
_INHERITED = ("TZ", "SYSTEMROOT", "COMSPEC", "PATHEXT", "WINDIR")
_SETTINGS = {
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "Agg",
    "NO_COLOR": "1",
    "GIT_OPTIONAL_LOCKS": "0",
}


@dataclass(frozen=True)
class Launch:
    command: str
    python: Interpreter
    extras: Mapping[str, bytes]
    programs: Sequence[Path] = ()
    packages: Sequence[Path] = ()  # readable, though they lie outside the interpreter's folders
    is_script: bool = False
    users_check: bool = False  # which alone gets the hidden files
    sees_original: bool = True  # for what the stand-ins hold


@contextmanager
def staged(launch: Launch, workspace: Workspace, moved: bool) -> Iterator[View]:
    """`moved` says that the sandbox shows the copy at the original's path."""
    stage = Path(tempfile.mkdtemp(dir=workspace.area, prefix="run-"))
    files, temporary, cache = stage / "files", stage / "tmp", workspace.area / "cache"
    lent: list[str] = []
    try:
        for folder in (files / "bin", temporary, cache):
            folder.mkdir(parents=True, exist_ok=True)
        for name, content in launch.extras.items():
            (files / name).write_bytes(content)
        _write_launchers(files / "bin", launch.python)
        readable = [
            *launch.python.visible(),
            *(p for tool in launch.programs for p in visible_for(tool)),
        ]
        readable += launch.packages
        shown_at = workspace.root
        if original := workspace.original:
            lent = [
                path for path in _lendable(launch, workspace) if _make_room(workspace.root, path)
            ]
            if moved:
                shown_at = original
            else:
                readable += [original / path for path in lent]
                _link(workspace.root, original, lent)
        view = View(workspace.root, shown_at, lent, readable, files, cache, temporary)
        view = replace(view, has_sockets=launch.users_check)
        yield _with_originals(launch, view, workspace, moved) if launch.is_script else view
    finally:
        for path in lent:
            _make_room(workspace.root, path)
        remove(stage)


def _lendable(launch: Launch, workspace: Workspace) -> list[str]:
    """A history holds every secret that was ever committed. The interpreter must be there."""

    def is_hidden(path: str) -> bool:
        if launch.python.executable.is_relative_to((workspace.original or workspace.root) / path):
            return False
        if name_of(path) in HISTORY_NAMES:
            return path not in workspace.privacy.revealed
        return workspace.privacy.hides(path, is_folder=True)

    return [path for path in workspace.lent if launch.users_check or not is_hidden(path)]


def _with_originals(launch: Launch, view: View, workspace: Workspace, moved: bool) -> View:
    """Tells the runner where the stand-ins' content is. What it cannot reach there is fetched."""
    stand_ins = workspace.stand_ins()
    if not stand_ins:
        return view
    table = {"folder": str(ORIGINAL_AT if moved else workspace.original), "files": stand_ins}
    (view.files / "_stand_ins").write_text(json.dumps(table))
    if not launch.sees_original or len(masked := workspace.out_of_sight()) > _MOST_MASKS:
        return view
    return replace(view, original=workspace.original, masked=frozenset(masked))


def _write_launchers(folder: Path, python: Interpreter) -> None:
    for name in ("python", "python3"):
        if os.name == "nt":
            # cmd reads a file in the console's code page, so the path goes by a variable.
            (folder / f"{name}.cmd").write_text('@"%THRICE_PYTHON%" %*\n')
        else:
            launcher = f'#!/bin/sh\nexec {shlex.quote(str(python.executable))} "$@"\n'
            (folder / name).write_bytes(os.fsencode(launcher))
            (folder / name).chmod(0o700)


def _make_room(copy: Path, path: str) -> bool:
    """Clear a lent folder's place, unless a script has moved or replaced what is above it."""
    for parent in (copy / name for name in ["", *sorted(parents_of(path))]):
        if parent.is_symlink() or not parent.is_dir():
            return False
        open_up(parent)
    remove(copy / path)
    return True


def _link(copy: Path, original: Path, lent: Sequence[str]) -> None:
    for path in lent:
        with suppress(OSError):  # Windows may not allow links
            (copy / path).symlink_to(original / path, (original / path).is_dir())


def environment(launch: Launch, view: View, workspace: Workspace, moved: bool) -> dict[str, str]:
    """Built from nothing, so that no inherited secret is in it."""
    files, cache, temporary = (
        (FILES_AT, CACHE_AT, TEMPORARY_AT) if moved else (view.files, view.cache, view.temporary)
    )
    imports = [files]
    if workspace.original and not moved:
        # Else an editable install would have the check test the original code.
        roots = launch.python.editable_paths(workspace.original)
        imports += [view.copy / root.relative_to(workspace.original) for root in roots]
    inherited = [Path(entry) for entry in os.get_exec_path() if Path(entry).is_absolute()]
    programs = [files / "bin", launch.python.executable.parent, *inherited]
    programs += map(Path, os.defpath.split(os.pathsep))
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **_SETTINGS,
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(temporary)),
        **({"PYTHONUSERBASE": str(launch.python.user_base)} if launch.python.user_base else {}),
        "PATH": os.pathsep.join(map(str, dict.fromkeys(programs))),
        "PYTHONPATH": os.pathsep.join(map(str, imports)),
        "MPLCONFIGDIR": str(cache),
        "THRICE_EXTRAS": str(files),
        "THRICE_PYTHON": str(launch.python.executable),
    }
