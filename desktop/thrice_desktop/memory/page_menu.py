"""The page's menu: export, import, recall settings and rebuilding the index."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from thrice.app import Thrice
from thrice.memory import ImportReport
from thrice.progress import OnProgress
from thrice.stopping import StopSignal
from thrice_desktop import theme
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.memory.recall_dialog import RecallDialog
from thrice_desktop.widgets import Banner, counted, pick_file
from thrice_desktop.widgets.working import Working

_PROBLEMS_SHOWN = 3


class Upkeep(Working):
    """Shows as a progress bar while it works."""

    changed = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__(bridge, banner)
        self._thrice = thrice
        self.busy_changed.connect(lambda busy: None if busy else self.changed.emit())

    def menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        for icon, words, action in (
            ("sliders-horizontal", self.tr("Recall settings…"), self.open_settings),
            (
                "upload",
                self.tr("Export all memories…"),
                lambda: self._pick(self.export, saving=True),
            ),
            (
                "download",
                self.tr("Import an export…"),
                lambda: self._pick(self.import_export, saving=False),
            ),
            ("refresh-cw", self.tr("Rebuild the search index"), self.rebuild),
        ):
            menu.addAction(theme.icon(icon), words, action)
        return menu

    def open_settings(self) -> RecallDialog:
        dialog = RecallDialog(self.window(), self._thrice, self._bridge)
        dialog.accepted.connect(lambda: self._configure(dialog.choices))
        dialog.open()
        return dialog

    def export(self, path: Path) -> None:
        def done(count: int) -> None:
            title = counted(count, self.tr("Exported 1 memory."), self.tr("Exported {0} memories."))
            warning = self.tr("{0} will keep what you erase later.").format(path.name)
            self._banner.say(title, warning, "good")

        thrice = self._thrice
        self.start(
            self.tr("Exporting"), lambda *_: thrice.memory.export(path), done, can_stop=False
        )

    def import_export(self, path: Path) -> None:
        thrice = self._thrice
        self.start(
            self.tr("Importing"),
            lambda *_: thrice.memory.import_export(path),
            self._imported,
            can_stop=False,
        )

    def rebuild(self) -> None:
        thrice = self._thrice
        self._index(
            lambda show, stop: thrice.memory.rebuild(show, stop), self.tr("The index was rebuilt.")
        )

    def _configure(self, choices: dict[str, Any]) -> None:
        thrice = self._thrice

        def work(show: OnProgress, stop: StopSignal) -> None:
            settings = dict(thrice.settings)
            changes = {name: value for name, value in choices.items() if value != settings[name]}
            thrice.configure(**changes)
            if "embedder" in changes:
                thrice.memory.catch_up(show, stop)

        self._index(work, self.tr("Saved."))

    def _index(self, work: Callable[[OnProgress, StopSignal], None], success: str) -> None:
        def checked(show: OnProgress, stop: StopSignal) -> str:
            work(show, stop)
            return thrice.memory.status().problem

        def done(problem: str) -> None:
            if problem:
                self._banner.say(
                    self.tr("Memory searches by keywords for now."), in_words(problem), "warn"
                )
            else:
                self._banner.say(success, tone="good")

        thrice = self._thrice
        stopped = self.tr("Stopped. Indexing goes on by itself at the next search.")
        self.start(self.tr("Indexing"), checked, done, stopped=stopped)

    def _imported(self, report: ImportReport) -> None:
        title = self.tr("Imported: {0} new, {1} known already.").format(
            f"{report.stored:,}", f"{report.merged:,}"
        )
        lines = [in_words(each) for each in report.problems[:_PROBLEMS_SHOWN]]
        if (more := len(report.problems) - _PROBLEMS_SHOWN) > 0:
            lines.append(self.tr("Other lines that were skipped: {0}").format(f"{more:,}"))
        self._banner.say(title, "\n".join(lines), "warn" if lines else "good")

    def _pick(self, then: Callable[[Path], None], saving: bool) -> None:
        title = self.tr("Export all memories") if saving else self.tr("Import an export")
        kinds = self.tr("JSON Lines (*.jsonl);;All files (*)")
        pick_file(self, title, then, kinds, "thrice-memory.jsonl" if saving else "")
