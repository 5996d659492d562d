"""The tabs Result, Changes and Sources."""

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from thrice.events import RunFinished
from thrice.workspace import ChangeSet
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import STRETCH, EmptyState, Panel, Scrolled, column
from thrice_desktop.wording import has_result
from thrice_desktop.work.changes.view import ChangedFiles
from thrice_desktop.work.result.answer import ResultTab
from thrice_desktop.work.result.sources import FindMemory, SourcesTab
from thrice_desktop.work.thread.ending import Verdict

THREAD, RESULT, CHANGES, SOURCES = range(4)


def _scrolled(*content: QWidget | QLayout) -> Scrolled:
    return Scrolled(column(*content, STRETCH, spacing=10, margins=(0, 14, 8, 14)))


class OutcomeTabs(QTabWidget):
    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Outcome"))
        self.result, self.sources = ResultTab(bridge, find_memory), SourcesTab(bridge, find_memory)
        self.files = ChangedFiles(bridge)
        self._has_result, self._staying = False, 0
        # While the thread is a tab of its own, its doubts must not be out of sight.
        self._verdicts = [Panel(column()), Panel(column())]
        self._files = _scrolled(self._verdicts[1], self.files)
        waiting = self.tr("Any changes appear here when the task ends.")
        self.no_changes = EmptyState("file-diff", self.tr("No changes"), waiting)
        self.thread_place = column()
        self.addTab(Panel(self.thread_place), self.tr("Conversation"))
        self.addTab(_scrolled(self._verdicts[0], self.result), self.tr("Result"))
        changes = column(self.no_changes, self._files, self.files.in_part, spacing=0)
        self.addTab(Panel(changes), self.tr("Changes"))
        self.addTab(_scrolled(self.sources), self.tr("Sources"))
        self._files.hide()
        self.offer_thread(False)

    def finish(self, end: RunFinished, confidence: str) -> None:
        self._has_result = has_result(end)
        self._staying = sum(each.total - each.done for each in end.coverage if each.verb == "moved")
        self.result.show_end(end)
        self.sources.add(end.sources)
        for place in self._verdicts:
            layout = place.layout()
            assert layout is not None
            layout.addWidget(Verdict(end, confidence))
        self.no_changes.detail.setText(self.tr("This task offers no change to your files."))
        self.no_changes.setVisible(not end.files)
        self._files.setVisible(bool(end.files))
        if end.files:
            self.setTabText(CHANGES, self.tr("Changes ({0})").format(len(end.files)))
        if self._has_result:
            self.setCurrentIndex(CHANGES if end.files else RESULT)

    def show_changes(self, changes: ChangeSet) -> None:
        self.files.show_changes(changes, self._staying)
        self.setTabText(CHANGES, self.tr("Changes ({0})").format(self.files.count(changes.paths)))
        # A lone new file is all there is to judge. Anything else needs the diff.
        is_all_shown = self.result.show_made(changes) == len(changes) == 1
        if is_all_shown and self._has_result and self.currentIndex() == CHANGES:
            self.setCurrentIndex(RESULT)

    def offer_thread(self, offered: bool) -> None:
        self.setTabVisible(THREAD, offered)
        for verdict in self._verdicts:
            verdict.setVisible(offered)
        if offered and not self._has_result:
            self.setCurrentIndex(THREAD)

    def lose_changes(self, why: str) -> None:
        self._files.hide()
        self.no_changes.title.setText(self.tr("The changes cannot be shown"))
        self.no_changes.detail.setText(why)
        self.no_changes.show()
