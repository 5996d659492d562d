"""The Changes tab: a card for each file, with a tick for Apply."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from thrice.workspace import FileChange
from thrice_desktop.bridge import Bridge
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    Badge,
    Button,
    CheckBox,
    ElidedLabel,
    Label,
    Panel,
    Segments,
    clear,
    column,
    counted,
    row,
)
from thrice_desktop.work.changes.code import CodeDiffView
from thrice_desktop.work.changes.forms import Forms, forms_of
from thrice_desktop.work.changes.prose import ProseDiffView
from thrice_desktop.work.changes.table import SheetDiffView

FILES_AT_A_TIME = 40
FILES_OPEN = 4
MOST_LINES = 3000


class FileCard(Panel):
    def __init__(self, change: FileChange, bridge: Bridge) -> None:
        super().__init__(role="card")
        self.change = change
        self._bridge = bridge
        self._forms: Forms | None = None
        self.tick = CheckBox("", checked=True)
        self.tick.setAccessibleName(self.tr("Apply {0}").format(change.path))
        kinds: dict[str, tuple[str, str, Tone]] = {
            "added": ("plus", self.tr("New"), "good"),
            "modified": ("pencil", self.tr("Changed"), "muted"),
            "deleted": ("trash-2", self.tr("Deleted"), "bad"),
        }
        self.applied = Badge("check", self.tr("Applied"), "good")
        self._toggle = Button("", self.toggle, kind="icon")
        self._summary = ElidedLabel(role="small")
        self.form = Segments(
            self.tr("Form"), {"rich": self.tr("Marked"), "lines": self.tr("Lines")}
        )
        self.form.changed.connect(self._fill)
        self._views = column()
        self._body = Panel(column(row((self._summary, 1), self.form), self._views))
        name = ElidedLabel(change.path, "strong", Qt.TextElideMode.ElideMiddle)
        top = row(
            self.tick, (name, 1), self.applied, Badge(*kinds[change.kind]), self._toggle, spacing=6
        )
        self.setLayout(column(top, self._body, spacing=4, margins=10))
        self.form.hide()
        self._set_open(False)

    def toggle(self) -> None:
        self._set_open(self._body.isHidden())

    def _set_open(self, opened: bool) -> None:
        self._body.setVisible(opened)
        if opened:
            self._toggle.set(self.tr("Hide the changes"), "chevron-down")
        else:
            self._toggle.set(self.tr("Show the changes"), "chevron-right")
        if opened and self._forms is None:
            change = self.change
            self._summary.setText(self.tr("Comparing…"))
            self._bridge.start(self, lambda _, stop: forms_of(change, stop), self._take)

    def _take(self, forms: Forms) -> None:
        self._forms = forms
        has_text = any(line.sign != "@" for line in forms.lines)
        self.form.setVisible(has_text and bool(forms.spans or forms.sheets))
        self._fill()

    def _fill(self) -> None:
        assert self._forms is not None
        clear(self._views)
        rich = self._rich_views(self._forms) if self.form.value == "rich" else []
        for view in rich or self._line_views(self._forms):
            self._views.addWidget(view)

    def _rich_views(self, forms: Forms) -> list[QWidget]:
        views: list[QWidget] = []
        if forms.spans:
            self._summary.setText(self.tr("Tracked changes"))
            views.append(ProseDiffView(self.change.path, forms.spans))
        if forms.sheets:
            cells = sum(sheet.changed_cells for sheet in forms.sheets)
            self._summary.setText(
                counted(cells, self.tr("1 cell differs"), self.tr("{0} cells differ"))
            )
        for sheet in forms.sheets:
            if sheet.name:
                views.append(ElidedLabel(self.tr("Sheet: {0}").format(sheet.name), "caption"))
            views.append(SheetDiffView(self.change.path, sheet))
        if forms.picture:
            self._summary.setText(f"{forms.picture.width()} × {forms.picture.height()}")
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
        self._summary.setText(self.tr("Lines: {0} added, {1} removed").format(added, removed))
        path = self.change.path
        views: list[QWidget] = [CodeDiffView(path, forms.lines[:MOST_LINES], path)]
        if (more := len(forms.lines) - MOST_LINES) > 0:
            views.append(Label(self.tr("Lines not shown: {0}").format(f"{more:,}"), "small"))
        return views


class ChangedFiles(Panel):
    selection_changed = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._changes: Sequence[FileChange] = ()
        self._choosing = False
        self._unticked: set[str] = set()
        self._applied: set[str] = set()
        self.cards: list[FileCard] = []
        self._list = column(spacing=10)
        self._more = Button(self.tr("Show more files"), self._add_cards)
        self.setLayout(column(self._list, self._more))
        self._more.hide()

    @property
    def selected(self) -> list[str]:
        left = self._unticked | self._applied
        return [change.path for change in self._changes if change.path not in left]

    def show_changes(self, changes: Sequence[FileChange]) -> None:
        self._changes = changes
        self._add_cards()
        for card in self.cards[:FILES_OPEN]:
            card.toggle()
        self.selection_changed.emit()

    def set_state(self, choosing: bool, applied: Sequence[str]) -> None:
        self._choosing, self._applied = choosing, set(applied)
        self._update_ticks()

    def _update_ticks(self) -> None:
        for card in self.cards:
            applied = card.change.path in self._applied
            card.tick.setVisible(self._choosing and not applied)
            card.applied.setVisible(applied)

    def _add_cards(self) -> None:
        for change in self._changes[len(self.cards) : len(self.cards) + FILES_AT_A_TIME]:
            card = FileCard(change, self._bridge)
            card.tick.toggled.connect(self._ticked)
            self.cards.append(card)
            self._list.addWidget(card)
        self._more.setVisible(len(self.cards) < len(self._changes))
        self._update_ticks()

    def _ticked(self) -> None:
        self._unticked = {card.change.path for card in self.cards if not card.tick.isChecked()}
        self.selection_changed.emit()
