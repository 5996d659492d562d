"""A file that a task made, as it will look once it is applied."""

import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath

from PySide6.QtGui import QImage

from thrice.documents import DocumentReader, decode_text, is_table, parse_tables
from thrice.errors import ThriceError
from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet, FileChange
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import ElidedLabel, Glyph, Label, Panel, ProseView, column, row
from thrice_desktop.widgets.markdown import Grid
from thrice_desktop.widgets.picture import Picture
from thrice_desktop.work.changes.picture_diff import can_preview
from thrice_desktop.work.result.result_table import GridView
from thrice_desktop.work.result.word_page import WordPage, word_page

_MOST_FILES, _MOST_SHEETS, _MOST_ROWS = 3, 3, 500
_LONGEST_TEXT = 20_000
Part = str | bytes | Grid | WordPage  # a text is Markdown, and bytes are a picture


def made_files(changes: ChangeSet) -> list[FileChange]:
    made = (each for each in changes.edits if each.kind == "added" and each.is_file and each.after)
    return [each for each in made if each.is_held and _has_a_look(each.path)][:_MOST_FILES]


def _has_a_look(path: str) -> bool:
    is_text = PurePath(path).suffix.lower() in (".md", ".txt", ".docx", ".pdf")
    return is_text or is_table(path) or can_preview(path)


def _parts_of(change: FileChange, stop: StopSignal) -> list[Part]:
    content, suffix = change.after or b"", PurePath(change.path).suffix.lower()
    if can_preview(change.path):
        return [content]
    with suppress(ThriceError):
        if is_table(change.path):
            return [
                Grid(
                    [*table.columns],
                    [[_text(cell) for cell in cells] for cells in islice(table.rows, _MOST_ROWS)],
                )
                for table in parse_tables(content, change.path)[:_MOST_SHEETS]
            ]
        if suffix in (".md", ".txt"):
            return [decode_text(content).text]
        if suffix == ".docx":
            return [word_page(content, change.path)]
        with tempfile.TemporaryDirectory() as folder, DocumentReader() as reader:
            (path := Path(folder, f"document{suffix}")).write_bytes(content)
            return [reader.picture(path, stop=stop)]
    return []


def _text(cell: object) -> str:
    return "" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell)


class Preview(Panel):
    def __init__(self, change: FileChange, bridge: Bridge) -> None:
        super().__init__(role="card")
        self._name = change.path
        self._remark = Label(self.tr("Opening…"), "small")
        top = row(
            Glyph("file-plus", "accent"), (ElidedLabel(change.path, "strong"), 1), self._remark
        )
        self._parts = column(top, margins=14)
        self.setLayout(self._parts)
        bridge.start(self, lambda _, stop: _parts_of(change, stop), self._fill)

    def _fill(self, parts: list[Part]) -> None:
        is_cut = self._name.lower().endswith(".pdf") or len(parts) == _MOST_SHEETS
        for part in parts:
            if isinstance(part, bytes):
                self._parts.addWidget(Picture(self._name, QImage.fromData(part)))
            elif isinstance(part, Grid):
                self._parts.addWidget(GridView(self._name, part))
                is_cut |= len(part.rows) == _MOST_ROWS
            elif isinstance(part, WordPage):
                self._parts.addWidget(page := ProseView(self._name))
                page.set_page(part.html, part.pictures)
                is_cut |= part.is_cut
            else:
                self._parts.addWidget(text := ProseView(self._name))
                text.set_markdown(part[:_LONGEST_TEXT])
                is_cut |= len(part) > _LONGEST_TEXT
        words = self.tr("Preview of its beginning") if is_cut else self.tr("Preview")
        self._remark.setText(words if parts else self.tr("No preview"))
