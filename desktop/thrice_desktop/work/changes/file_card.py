"""One changed file, with a tick for Apply."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from thrice.workspace import FileChange
from thrice.workspace.path_entries import size_of
from thrice_desktop.bridge import Bridge
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    Badge,
    Button,
    CheckBox,
    ElidedLabel,
    Label,
    Note,
    Panel,
    ProseView,
    Segments,
    clear,
    column,
    counted,
    row,
    size_in_words,
)
from thrice_desktop.work.changes.choice import Choices
from thrice_desktop.work.changes.code_diff import CodeDiffView
from thrice_desktop.work.changes.diff_kinds import MOST_LINES, Forms, forms_of
from thrice_desktop.work.changes.hunks import HunkView
from thrice_desktop.work.changes.prose_diff import ProseDiffView
from thrice_desktop.work.changes.table_diff import SheetDiffView
from thrice_desktop.work.changes.undo_button import UndoButton


class FileCard(Panel):
    ticked = Signal()
    undo_wanted = Signal(object)  # paths

    def __init__(
        self, change: FileChange, choices: Choices, bridge: Bridge, folder: Path | None, loss: str
    ) -> None:
        super().__init__(role="card")
        self.change, self._choices, self._choice = change, choices, choices[change.path]
        self._folder = folder
        self._choosing = False
        self._hunks: list[HunkView] = []
        self._bridge = bridge
        self._forms: Forms | None = None
        self.tick = CheckBox("", checked=True)
        self.tick.setAccessibleName(self.tr("Apply {0}").format(change.path))
        self.tick.clicked.connect(self._tick_file)
        kinds: dict[str, tuple[str, str, Tone]] = {
            "added": ("plus", self.tr("New"), "good"),
            "modified": ("pencil", self.tr("Changed"), "muted"),
            "deleted": ("trash-2", self.tr("Deleted"), "bad"),
            "overwritten": ("triangle-alert", self.tr("Overwritten"), "bad"),
        }
        kind = Badge(*kinds[loss or change.kind])
        self.applied = Badge("check", self.tr("Applied"), "good")
        self._undo = UndoButton(change.path, partial(self.undo_wanted.emit, [change.path]))
        self._toggle = Button("", self.toggle, kind="icon")
        self._summary = ElidedLabel(role="small")
        self.form = Segments(
            self.tr("Form"), {"rich": self.tr("Marked"), "lines": self.tr("Lines")}
        )
        self.form.changed.connect(self._fill)
        self._views = column()
        self._body = Panel(column(row((self._summary, 1), self.form), self._views))
        name = ElidedLabel(change.path, "strong", Qt.TextElideMode.ElideMiddle)
        top = row(self.tick, (name, 1), self.applied, kind, self._undo, self._toggle, spacing=6)
        self.setLayout(column(top, self._body, spacing=4, margins=10))
        self.form.hide()
        self._set_open(False)

    def toggle(self) -> None:
        self._set_open(self._body.isHidden())

    def show_state(self, choosing: bool) -> None:
        choice, self._choosing = self._choice, choosing
        state = Qt.CheckState.PartiallyChecked if choice.is_partial else Qt.CheckState.Checked
        self.tick.setCheckState(state if choice.is_chosen else Qt.CheckState.Unchecked)
        self.tick.setVisible(choosing and not choice.is_applied)
        words = self.tr("Partly applied") if choice.placed else self.tr("Applied")
        self.applied.set("check", words, "good")
        self.applied.setVisible(choice.is_applied or bool(choice.placed))
        self._undo.setVisible(self._choices.can_undo([self.change.path]))
        for index, hunk in enumerate(self._hunks):
            chosen = choice.ticked and index not in choice.left_out
            hunk.show_state(choosing, chosen, choice.is_applied or index in choice.placed)

    def _tick_file(self) -> None:
        """Anything short of all becomes all."""
        self._choices.tick([self.change.path], self._choice.is_partial or not self._choice.ticked)
        self.ticked.emit()

    def _tick_hunk(self, index: int, _checked: bool = False) -> None:
        self._choice.toggle_hunk(index)
        self.ticked.emit()

    def _set_open(self, opened: bool) -> None:
        self._body.setVisible(opened)
        if opened:
            self._toggle.set(self.tr("Hide the changes"), "chevron-down")
        else:
            self._toggle.set(self.tr("Show the changes"), "chevron-right")
        if opened and self._forms is None:
            change, folder = self.change, self._folder
            self._summary.setText(self.tr("Comparing…"))
            self._bridge.start(
                self, lambda _, stop: forms_of(change, stop, folder), self._take, latest="forms"
            )

    def _take(self, forms: Forms) -> None:
        self._forms = forms
        self._choice.hunk_count = len(forms.hunks)
        has_text = any(line.sign != "@" for line in forms.lines)
        self.form.setVisible(has_text and bool(forms.spans or forms.sheets or forms.page))
        self._fill()

    def _fill(self) -> None:
        assert self._forms is not None
        clear(self._views)
        self._hunks = []
        for loss in self._forms.losses:
            self._views.addWidget(Note("triangle-alert", loss, "bad"))
        rich = self._rich_views(self._forms) if self.form.value == "rich" else []
        for view in rich or self._line_views(self._forms):
            self._views.addWidget(view)
        self.show_state(self._choosing)

    def _hunk_views(self, forms: Forms, as_prose: bool) -> list[QWidget]:
        path = self.change.path
        for index, hunk in enumerate(forms.hunks):
            body = (
                ProseDiffView(path, hunk.spans)
                if as_prose
                else CodeDiffView(path, hunk.lines, path)
            )
            view = HunkView(path, index + 1, len(forms.hunks), hunk.line, body)
            view.tick.clicked.connect(partial(self._tick_hunk, index))
            self._hunks.append(view)
        return [*self._hunks]

    def _rich_views(self, forms: Forms) -> list[QWidget]:
        views: list[QWidget] = []
        if forms.spans:
            is_new = self.change.kind == "added"
            self._summary.setText(self.tr("The new text") if is_new else self.tr("Tracked changes"))
            views += self._hunk_views(forms, True) or [ProseDiffView(self.change.path, forms.spans)]
        if forms.page:
            self._summary.setText(self.tr("The new text"))
            views.append(page := ProseView(self.change.path))
            page.set_page(forms.page.html, forms.page.pictures)
        if forms.sheets:
            cells = sum(sheet.changed_cells for sheet in forms.sheets)
            self._summary.setText(
                counted(cells, self.tr("1 cell differs"), self.tr("{0} cells differ"))
            )
            if self.change.kind == "added":
                rows = sum(len(sheet.rows) for sheet in forms.sheets)
                self._summary.setText(counted(rows, self.tr("1 row"), self.tr("{0} rows")))
        for sheet in forms.sheets:
            if sheet.name and (len(forms.sheets) > 1 or self.change.kind != "added"):
                views.append(ElidedLabel(self.tr("Sheet: {0}").format(sheet.name), "caption"))
            views.append(SheetDiffView(self.change.path, sheet))
        if forms.picture:
            self._summary.setText(
                size_in_words(size_of(self.change.after or self.change.before or b""))
            )
            width, smooth = (
                min(640, forms.picture.width()),
                Qt.TransformationMode.SmoothTransformation,
            )
            preview = QPixmap.fromImage(forms.picture.scaledToWidth(width, smooth))
            preview.setDevicePixelRatio(max(1, width / 280))
            views.append(QLabel(pixmap=preview))
        return views

    def _line_views(self, forms: Forms) -> list[QWidget]:
        added, removed = (sum(line.sign == sign for line in forms.lines) for sign in "+-")
        if not self.change.is_held:
            self._summary.setText(size_in_words(size_of(self.change.before or b"")))
            return []
        self._summary.setText(self.tr("Lines: {0} added, {1} removed").format(added, removed))
        if forms.hunks:
            return self._hunk_views(forms, False)
        path, lines = self.change.path, forms.lines[:MOST_LINES]
        if sum(line.sign == "@" for line in lines) == 1 and len(lines) > 1 and lines[1].number:
            lines = lines[1:]  # the numbers say where a lone hunk is
        views: list[QWidget] = [CodeDiffView(path, lines, path)]
        if (more := len(forms.lines) - MOST_LINES) > 0:
            views.append(Label(self.tr("Lines not shown: {0}").format(f"{more:,}"), "small"))
        return views
