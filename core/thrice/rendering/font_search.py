"""Finding fonts for a text: DejaVu Sans, which comes with matplotlib, and then the system's."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib import font_manager, ft2font

BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
_PREFERRED = (
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "Noto Sans CJK"),
    *("Source Han Sans", "WenQuanYi", "SimHei", "Arial Unicode MS", "Noto Sans", "Droid Sans"),
)


class Font(NamedTuple):
    name: str
    path: str


@cache
def characters_of(path: str) -> frozenset[str]:
    try:
        return frozenset(map(chr, ft2font.FT2Font(path).get_charmap()))
    except (OSError, RuntimeError):  # removed since it was listed, or of bitmaps only
        return frozenset()


def beyond_bundled(text: str) -> set[str]:
    known = characters_of(str(BUNDLED / "DejaVuSans.ttf"))
    return {character for character in set(text) - known if character.isprintable()}


def system_fonts() -> Iterator[Font]:
    """The likeliest to have Chinese, Japanese and Korean first."""

    def rank(entry: font_manager.FontEntry) -> tuple[int, str]:
        places = (n for n, name in enumerate(_PREFERRED) if entry.name.startswith(name))
        return next(places, len(_PREFERRED)), entry.name

    for entry in sorted(font_manager.fontManager.ttflist, key=rank):
        is_regular = entry.style == "normal" and entry.weight in (
            300,
            400,
            500,
            "normal",
            "regular",
        )
        if is_regular and not Path(entry.fname).is_relative_to(BUNDLED):
            yield Font(entry.name, entry.fname)
