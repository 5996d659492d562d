"""The files that go to one folder: a row and a tick for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel

from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet
from thrice.workspace.path_entries import name_of, parent_of, parents_of
from thrice_desktop.bridge import Bridge, Report
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Badge,
    Button,
    CheckBox,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Rule,
    column,
    counted,
    row,
)
from thrice_desktop.work.changes.choice import Choices
from thrice_desktop.work.changes.picture_diff import can_preview, preview_of
from thrice_desktop.work.changes.undo_button import UndoButton

ROWS_AT_A_TIME = 50
_THUMBNAIL = 36
_MIDDLE = Qt.TextElideMode.ElideMiddle


@dataclass(frozen=True)
class Moved:
    old: str
    new: str
    paths: tuple[str, ...]  # the changes that its tick stands for
    is_folder: bool = False
    overwrites: bool = False


def moves_by_folder(changes: ChangeSet) -> dict[str, list[Moved]]:
    """By the folder that they go to. A group with a loss comes first."""
    lost, edited = dict(changes.lost), {change.path for change in changes.edits}
    leaving = {old for old, _ in changes.moves}
    # A file whose content survives elsewhere is no loss, but its name still goes to another.
    taken = {c.path for c in changes if c.before is not None and c.path not in leaving} | set(lost)
    inside: dict[str, list[str]] = {new: [] for new in changes.folder_moves.values()}
    for path in (path for path in changes.paths if path not in edited):
        for top in inside.keys() & {path, *parents_of(path)}:
            inside[top].append(path)
    groups: dict[str, list[Moved]] = {}
    for old, new in changes.shown_moves:
        is_folder, old, new = old.endswith("/"), old.rstrip("/"), new.rstrip("/")
        if own := tuple(inside[new]) if is_folder else (new,):
            moved = Moved(old, new, own, is_folder, not is_folder and new in taken)
            groups.setdefault(parent_of(new), []).append(moved)
    for moves in groups.values():
        moves.sort(
            key=lambda moved: (not moved.overwrites, not moved.is_folder, moved.new.casefold())
        )
    places = sorted(groups, key=lambda place: (not groups[place][0].overwrites, place.casefold()))
    return {place: groups[place] for place in places}


def _show_tick(tick: CheckBox, paths: Sequence[str], choices: Choices, choosing: bool) -> bool:
    """Returns whether all are applied."""
    waiting = [choices[path].is_chosen for path in paths if not choices[path].is_applied]
    state = Qt.CheckState.Checked if all(waiting) else Qt.CheckState.PartiallyChecked
    tick.setCheckState(state if any(waiting) else Qt.CheckState.Unchecked)
    tick.setVisible(choosing and bool(waiting))
    return not waiting


class MoveRow(Panel):
    def __init__(self, moved: Moved, undo: Action) -> None:
        super().__init__()
        self.moved = moved
        self.tick = CheckBox("", checked=True)
        self.tick.setAccessibleName(self.tr("Move {0} to {1}").format(moved.old, moved.new))
        self.applied = Badge("check", self.tr("Applied"), "good")
        self._glyph, self.thumbnail = Glyph("folder" if moved.is_folder else "file"), QLabel()
        self.thumbnail.hide()
        picture = Panel(row(STRETCH, self._glyph, self.thumbnail, STRETCH, spacing=0))
        picture.setFixedSize(_THUMBNAIL, _THUMBNAIL if can_preview(moved.new) else 24)
        was, name = name_of(moved.old), name_of(moved.new)
        remarks = []
        if moved.is_folder:
            remarks.append(self.tr("the whole folder"))
        if parent_of(moved.old) not in ("", parent_of(moved.new)):
            remarks.append(self.tr("from {0}").format(parent_of(moved.old)))
        self.indent = Panel()  # in the place of its tick, among rows that still have one
        self.indent.setFixedWidth(self.tick.sizeHint().width())
        self.indent.hide()
        line = row(
            self.tick,
            self.indent,
            picture,
            ElidedLabel(name if was == name else f"{was} → {name}", cut=_MIDDLE),
            (ElidedLabel(", ".join(remarks), "muted", _MIDDLE), 1),
            self.applied,
            spacing=6,
        )
        if moved.overwrites:
            line.addWidget(Badge("triangle-alert", self.tr("Overwrites a file"), "bad"))
        self.undo = UndoButton(moved.new, undo)
        line.addWidget(self.undo)
        self.setLayout(line)

    def show_picture(self, picture: QImage) -> None:
        preview = QPixmap.fromImage(picture)
        preview.setDevicePixelRatio(max(1, max(picture.width(), picture.height()) / _THUMBNAIL))
        self.thumbnail.setPixmap(preview)
        self.thumbnail.show()
        self._glyph.hide()


class MoveGroup(Panel):
    ticked = Signal()
    undo_wanted = Signal(object)  # paths

    def __init__(
        self, place: str, moves: list[Moved], choices: Choices, folder: Path | None, bridge: Bridge
    ) -> None:
        super().__init__(role="card")
        self._moves, self._choices, self._folder, self._bridge = moves, choices, folder, bridge
        self._paths = [path for moved in moves for path in moved.paths]
        self._choosing = False
        self.rows: list[MoveRow] = []
        name = place or (folder.name if folder else self.tr("the folder"))
        only_renames = all(parent_of(moved.old) == place for moved in moves)
        title = (self.tr("Renamed in {0}") if only_renames else self.tr("Into {0}")).format(name)
        self.tick = CheckBox("", checked=True)
        self.tick.setAccessibleName(self.tr("Apply all: {0}").format(title))
        self.tick.clicked.connect(partial(self._toggle, self._paths))
        self._applied = Badge("check", self.tr("Applied"), "good")
        files = sum(len(moved.paths) for moved in moves)
        count = Label(counted(files, self.tr("1 file"), self.tr("{0} files")), "muted")
        top = row(self.tick, Glyph("folder-open"), (ElidedLabel(title, "strong", _MIDDLE), 1))
        top.addWidget(self._applied)
        top.addWidget(count)
        self._undo = UndoButton(f"{name}/", partial(self.undo_wanted.emit, self._paths))
        top.addWidget(self._undo)
        self._list = column(spacing=4)
        self._more = Button(self.tr("Show the files"), self.add_rows, kind="quiet")
        self.setLayout(column(top, Rule(), self._list, self._more, spacing=6, margins=10))

    def add_rows(self) -> None:
        moves = self._moves[len(self.rows) : len(self.rows) + ROWS_AT_A_TIME]
        rows = [MoveRow(moved, partial(self.undo_wanted.emit, moved.paths)) for moved in moves]
        for each in rows:
            each.tick.clicked.connect(partial(self._toggle, each.moved.paths))
            self._list.addWidget(each)
        self.rows += rows
        self._more.set(self.tr("Show more files"))
        self._more.setVisible(len(self.rows) < len(self._moves))
        self.show_state(self._choosing)
        self._load_thumbnails(rows)

    def show_state(self, choosing: bool) -> None:
        self._choosing = choosing
        is_applied = _show_tick(self.tick, self._paths, self._choices, choosing)
        self._applied.setVisible(is_applied)
        self._undo.setVisible(len(self._moves) > 1 and self._choices.can_undo(self._paths))
        for each in self.rows:
            is_done = _show_tick(each.tick, each.moved.paths, self._choices, choosing)
            each.indent.setVisible(choosing and is_done and not is_applied)
            each.applied.setVisible(is_done and not is_applied)
            each.undo.setVisible(self._choices.can_undo(each.moved.paths))

    def _toggle(self, paths: Sequence[str], _checked: bool = False) -> None:
        waiting = [self._choices[path] for path in paths if not self._choices[path].is_applied]
        self._choices.tick(paths, not all(choice.is_chosen for choice in waiting))
        self.ticked.emit()

    def _load_thumbnails(self, rows: list[MoveRow]) -> None:
        folder = self._folder
        wanted = {n: each.moved for n, each in enumerate(rows) if can_preview(each.moved.new)}
        if folder is None or not wanted:
            return
        applied = {n for n, moved in wanted.items() if self._choices[moved.paths[0]].is_applied}

        def load(report: Report, stop: StopSignal) -> None:
            for number, moved in wanted.items():
                stop.raise_if_set()
                places = (moved.new, moved.old) if number in applied else (moved.old, moved.new)
                if picture := preview_of([folder / place for place in places], 2 * _THUMBNAIL):
                    report((number, picture))

        def show(loaded: list[tuple[int, QImage]]) -> None:
            for number, picture in loaded:
                rows[number].show_picture(picture)

        self._bridge.start(self, load, reported=show)
