"""What the first picture needs from the stored choices, read before the core is imported."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thrice.folders import machine_folder


class FirstLook(NamedTuple):
    home: Path
    theme: str
    language: str
    geometry: str
    folder: Path | None
    is_first_run: bool


def first_look(home: Path) -> FirstLook:
    """A damaged file counts as empty here. It is reported once the core has read it."""
    settings, window = _read(home / "settings.json"), _read(home / "window.json")
    model = os.environ.get("THRICE_MODEL") or _read(machine_folder() / "machine.json").get("model")
    return FirstLook(
        home=home,
        theme=str(settings.get("theme", "system")),
        language=str(settings.get("language", "system")),
        geometry=str(window.get("geometry", "")),
        folder=Path(str(window["folder"])) if window.get("folder") else None,
        is_first_run=not (model or window.get("welcomed")),
    )


def _read(path: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(stored := json.loads(path.read_bytes()), dict):
            return stored
    return {}
