"""Where the icons, fonts and examples that ship with the window are."""

from importlib.resources import files
from pathlib import Path


def asset(*parts: str) -> Path:
    return Path(str(files("thrice_desktop"))).joinpath("assets", *parts)
