"""A picture of a page as a section, with a doubt for each figure that was weakly read."""

import hashlib
import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any

from PIL.Image import Image

from thrice.documents.document import Doubt, Section
from thrice.documents.formats.source import Source
from thrice.documents.pages.lines import Layout, Piece, in_reading_order
from thrice.messages import msg
from thrice.progress import Progress

_VERSION = b"1"  # of what `recognise` gives
_KEPT_SECONDS = 90 * 86_400  # since its last use
_LEGIBLE = 0.6  # the mean certainty of a line
_CERTAIN = 0.9  # the least certainty of a figure's characters
# With a letter beside or inside it that could be a digit, as in 1O5.
_FIGURE = re.compile(r"[OolI]?\d(?:[OolI.,:/'-]{0,2}\d)*(?:[.,]?[Ool]+(?![^\W\d]))?")


def show_progress(source: Source, page: int = 1, pages: int = 1) -> None:
    label = msg(
        "Reading page {page} of {pages} of {name}", page=page, pages=pages, name=source.name
    )
    source.on_progress(Progress(label, page - 1, pages))


def scanned_section(picture: Image, page: int, layout: Layout, source: Source) -> Section:
    lines, turn, size = _recognised(picture, source.cache)
    pieces = []
    for text, certainty, (left, top, right, bottom) in lines:
        if text.strip() and fmean(certainty) >= _LEGIBLE:
            margin = (bottom - top) * 0.15  # so that neighbours do not touch
            box = left + margin, top + margin, right - margin, bottom - margin
            pieces.append(Piece(" ".join(text.split()), *box))
            source.doubts += _doubts(text, certainty, page, source.name)
        elif len(text.strip()) > 3:
            source.note(msg("Page {page} has writing that could not be made out.", page=page))
    return layout.section(in_reading_order(pieces), page, size)._replace(turn=turn)


def _doubts(text: str, certainty: list[float], page: int, name: str) -> list[Doubt]:
    return [
        Doubt(
            figure,
            page,
            msg(
                "{figure} on page {page} of {name} was hard to read. Check it there.",
                figure=figure,
                page=page,
                name=name,
            ),
        )
        for match in _FIGURE.finditer(text)
        if min(certainty[match.start() : match.end()]) < _CERTAIN or re.search("[OolI]", match[0])
        for figure in [match[0]]
    ]


def _recognised(picture: Image, cache: Path | None) -> Any:
    """Kept page by page, so that a long scan goes on where it was stopped."""
    key = hashlib.sha256(_VERSION + repr(picture.size).encode() + picture.tobytes()).hexdigest()
    file = cache / f"{key}.json" if cache else None
    if file:
        with suppress(OSError, ValueError):
            os.utime(file)
            return json.loads(file.read_bytes())
    from thrice.documents.pages.ocr import recognise

    page = recognise(picture)
    if file:
        with suppress(OSError):
            file.parent.mkdir(mode=0o700, exist_ok=True)
            file.write_text(json.dumps(page), "ascii")
            if key.startswith("0"):  # now and then
                _drop_unused(file.parent)
    return page


def _drop_unused(cache: Path) -> None:
    for file in cache.iterdir():
        if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
            file.unlink()
