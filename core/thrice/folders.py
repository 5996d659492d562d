"""Where Thrice keeps things. It imports little, since the window asks before its first picture."""

import os
from pathlib import Path

import platformdirs


def default_home() -> Path:
    """The data folder: journal, memory, pending changes."""
    return _folder_from("THRICE_HOME", platformdirs.user_data_path("thrice", appauthor=False))


def machine_folder() -> Path:
    """Downloads and set-up results, which every data folder shares."""
    default = platformdirs.user_data_path("thrice-machine", appauthor=False)
    return _folder_from("THRICE_MACHINE", default)


def recognised_folder(home: Path) -> Path:
    """The text of scanned pages, kept so that none is recognised twice."""
    return home / "recognised"


def _folder_from(variable: str, default: Path) -> Path:
    return Path(os.path.expanduser(os.environ.get(variable) or default)).absolute()  # noqa: PTH111
