"""Chooses the form in which a file's change is shown. It is slow, so not for the GUI thread."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from PySide6.QtGui import QImage

from thrice.comparison import losses
from thrice.documents import DocumentReader, decode_text, is_table
from thrice.documents.sheets.grid import Row
from thrice.documents.sheets.opening import read_grids
from thrice.errors import UnreadableFile
from thrice.stopping import StopSignal
from thrice.workspace import FileChange
from thrice_desktop.languages import in_words
from thrice_desktop.work.changes.diff_lines import Line, parse_unified
from thrice_desktop.work.changes.picture_diff import can_preview, preview_of
from thrice_desktop.work.changes.prose_diff import Span, track_changes
from thrice_desktop.work.changes.table_diff import SheetDiff, compare_sheets
from thrice_desktop.work.result.word_page import WordPage, word_page

_PROSE = {".md", ".markdown", ".txt", ".rst", ".tex", ".adoc"}
_DOCUMENTS = {".docx", ".pdf"}
_LONGEST_PROSE = 100_000
_MOST_HUNKS = 40
MOST_LINES = 3000


@dataclass
class HunkForms:
    line: int
    lines: list[Line]
    spans: list[Span]


@dataclass
class Forms:
    """Every change has lines. It has at most one of the others, which then comes first."""

    lines: list[Line]
    spans: list[Span] = field(default_factory=list)
    sheets: list[SheetDiff] = field(default_factory=list)
    picture: QImage | None = None
    page: WordPage | None = None  # of a new Word file
    hunks: list[HunkForms] = field(default_factory=list)  # only where there is a choice
    losses: list[str] = field(default_factory=list)  # sheets, formulas, charts and the like


def forms_of(change: FileChange, stop: StopSignal, folder: Path | None = None) -> Forms:
    forms = Forms(parse_unified(change.unified(), name_files=False))
    suffix = PurePath(change.path).suffix.lower()
    if not change.is_file:
        return forms
    if not change.is_held:
        if folder and can_preview(change.path) and change.after is None:
            forms.picture = preview_of([folder / change.path], 640)
        return forms
    for loss in losses(change.path, change.before, change.after):
        detail = in_words(loss.detail)
        forms.losses.append(detail[:1].upper() + detail[1:] or in_words(loss.text))
    with suppress(UnreadableFile):
        if is_table(change.path):
            forms.sheets = _changed_sheets(change)
        elif suffix == ".docx" and change.kind == "added":
            forms.page = word_page(change.after or b"", change.path)
        elif suffix in _PROSE | _DOCUMENTS:
            before, after = (_prose(side, suffix, stop) for side in (change.before, change.after))
            if before != after and max(len(before), len(after)) <= _LONGEST_PROSE:
                # A new text is there to be read, and marking all of it would say nothing.
                is_new = change.kind == "added"
                forms.spans = [Span(" ", after)] if is_new else track_changes(before, after)
        elif can_preview(change.path):
            picture = QImage.fromData(change.after or change.before or b"")
            forms.picture = None if picture.isNull() else picture
    if 1 < len(change.hunks) <= _MOST_HUNKS and len(forms.lines) <= MOST_LINES:
        forms.hunks = [_hunk_forms(hunk.text, bool(forms.spans)) for hunk in change.hunks]
    return forms


def _hunk_forms(text: str, is_prose: bool) -> HunkForms:
    lines = parse_unified(text, name_files=False)[1:]
    before, after = (
        "\n".join(line.text for line in lines if line.sign in (" ", sign)) for sign in "-+"
    )
    first = next(line.number for line in lines if line.sign in "+-")
    return HunkForms(first or 1, lines, track_changes(before, after) if is_prose else [])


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
