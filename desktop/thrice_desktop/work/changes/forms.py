"""Chooses the form in which a file's change is shown. It is slow, so not for the GUI thread."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from PySide6.QtGui import QImage

from thrice.documents import DocumentReader, decode_text, is_table
from thrice.documents.grids import Row, read_grids
from thrice.errors import UnreadableFile
from thrice.stopping import StopSignal
from thrice.workspace import FileChange
from thrice_desktop.work.changes.code import Line, parse_unified
from thrice_desktop.work.changes.prose import Span, track_changes
from thrice_desktop.work.changes.table import SheetDiff, compare_sheets

_PROSE = {".md", ".markdown", ".txt", ".rst", ".tex", ".adoc"}
_DOCUMENTS = {".docx", ".pdf"}
_PICTURES = {".png", ".jpg", ".jpeg"}
_LONGEST_PROSE = 100_000


@dataclass
class Forms:
    """Every change has lines. It has at most one of the others, which then comes first."""

    lines: list[Line]
    spans: list[Span] = field(default_factory=list)
    sheets: list[SheetDiff] = field(default_factory=list)
    picture: QImage | None = None


def forms_of(change: FileChange, stop: StopSignal) -> Forms:
    forms = Forms(parse_unified(change.unified(), name_files=False))
    suffix = PurePath(change.path).suffix.lower()
    if not change.is_file:
        return forms
    with suppress(UnreadableFile):
        if is_table(change.path):
            forms.sheets = _changed_sheets(change)
        elif suffix in _PROSE | _DOCUMENTS:
            before, after = (_prose(side, suffix, stop) for side in (change.before, change.after))
            if before != after and max(len(before), len(after)) <= _LONGEST_PROSE:
                forms.spans = track_changes(before, after)
        elif suffix in _PICTURES and change.after:
            picture = QImage.fromData(change.after)
            forms.picture = None if picture.isNull() else picture
    return forms


def _prose(content: bytes | None, suffix: str, stop: StopSignal) -> str:
    if not content:
        return ""
    if suffix in _PROSE:
        return decode_text(content).text
    with tempfile.TemporaryDirectory() as folder, DocumentReader() as reader:
        path = Path(folder, f"document{suffix}")
        path.write_bytes(content)
        return reader.read(path, stop).text


def _changed_sheets(change: FileChange) -> list[SheetDiff]:
    before, after = (_sheets(side, change.path) for side in (change.before, change.after))
    sheets = [
        compare_sheets(name, before.get(name, []), after.get(name, [])) for name in after | before
    ]
    return [sheet for sheet in sheets if sheet.changed_cells]


def _sheets(content: bytes | None, path: str) -> dict[str, list[Row]]:
    return {grid.sheet or "": grid.rows for grid in read_grids(content, path)} if content else {}
