"""The tabs Result, Changes and Sources, and their place beside the timeline."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget

from thrice.events import RunFinished
from thrice.workspace import ChangeSet
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import STRETCH, Button, EmptyState, Panel, Scrolled, column
from thrice_desktop.work.changes.files import ChangedFiles
from thrice_desktop.work.result.answer import ResultTab, Verdict
from thrice_desktop.work.result.sources import FindMemory, SourcesTab
from thrice_desktop.work.thread.approval import ApprovalCard
from thrice_desktop.work.thread.live import StreamView

TIMELINE, RESULT, CHANGES, SOURCES = range(4)
NARROWEST_SIDE_BY_SIDE = 860


def _scrolled(*content: QWidget | QLayout) -> Scrolled:
    return Scrolled(column(*content, STRETCH, spacing=10, margins=(0, 14, 8, 14)))


class OutcomeTabs(QTabWidget):
    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Outcome"))
        self.stream, self.approval = StreamView(), ApprovalCard()
        self.result, self.sources = ResultTab(bridge, find_memory), SourcesTab(bridge, find_memory)
        self.files = ChangedFiles(bridge)
        working = column((self.stream, 1), self.approval, margins=(0, 14, 8, 14))
        working.addStretch(0)
        self._working = Panel(working)
        self._verdict = column()
        self._result, self._files = _scrolled(self.result), _scrolled(self._verdict, self.files)
        waiting = self.tr("Any changes appear here when the task ends.")
        self.no_changes = EmptyState("file-diff", self.tr("No changes"), waiting)
        self.timeline_place = column()
        self.addTab(Panel(self.timeline_place), self.tr("Timeline"))
        self.addTab(Panel(column(self._working, self._result)), self.tr("Result"))
        changes = column(self.no_changes, self._files, self.files.in_part, spacing=0)
        self.addTab(Panel(changes), self.tr("Changes"))
        self.addTab(_scrolled(self.sources), self.tr("Sources"))
        self.setTabVisible(TIMELINE, False)
        self._result.hide()
        self._files.hide()
        self.approval.changed.connect(self._show_approval)

    def finish(self, end: RunFinished) -> None:
        changed_files = len(end.files)
        self.approval.withdraw()
        self._working.hide()
        self._result.show()
        self.setCurrentIndex(RESULT)
        self.no_changes.detail.setText(self.tr("This task offers no change to your files."))
        self.no_changes.setVisible(not changed_files)
        self._files.setVisible(bool(changed_files))
        if changed_files:
            self.setTabText(CHANGES, self.tr("Changes ({0})").format(changed_files))
            self._verdict.addWidget(Verdict(end, "do"))
            # The diff is what the user must judge, unless the result comes with a notice.
            if self.result.notice.isHidden():
                self.setCurrentIndex(CHANGES)

    def show_changes(self, changes: ChangeSet) -> None:
        self.files.show_changes(changes)
        self.setTabText(CHANGES, self.tr("Changes ({0})").format(self.files.count(changes.paths)))

    def offer_timeline(self, offered: bool) -> None:
        self.setTabVisible(TIMELINE, offered)
        if offered and not self._working.isHidden() and self.approval.request is None:
            self.setCurrentIndex(TIMELINE)

    def lose_changes(self, why: str) -> None:
        self._files.hide()
        self.no_changes.title.setText(self.tr("The changes cannot be shown"))
        self.no_changes.detail.setText(why)
        self.no_changes.show()

    def _show_approval(self) -> None:
        self.stream.setVisible(self.approval.request is None)
        is_answered = self.approval.request is None and self.isTabVisible(TIMELINE)
        self.setCurrentIndex(TIMELINE if is_answered else RESULT)


class Halves(QSplitter):
    """In a narrow window neither the grid nor a diff would fit, so the timeline becomes a tab."""

    def __init__(self, timeline: QWidget, tabs: OutcomeTabs) -> None:
        super().__init__()
        self._tabs = tabs
        self._timeline = _scrolled(timeline)
        self._has_timeline, self._as_tab, self._is_narrow = True, False, False
        self._left_place = column(self._timeline, margins=(24, 2, 6, 0))
        self._left = Panel(self._left_place)
        for half in (self._left, Panel(column(tabs, margins=(22, 2, 16, 0)))):
            half.setMinimumWidth(300)
            self.addWidget(half)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.setSizes([1000, 1000])
        self._widen = Button("", self._arrange, kind="icon")
        self._widen.setCheckable(True)
        tabs.setCornerWidget(self._widen)
        self._arrange()

    def drop_timeline(self) -> None:
        self._has_timeline = False
        self._left.hide()
        self._widen.hide()
        self._tabs.offer_timeline(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._is_narrow = self.width() < NARROWEST_SIDE_BY_SIDE
        self._arrange()

    def _arrange(self) -> None:
        if self._widen.isChecked():
            self._widen.set(self.tr("Show the timeline beside it"), "minimize-2")
        else:
            self._widen.set(self.tr("Use the whole width"), "maximize-2")
        self._widen.setVisible(self._has_timeline and not self._is_narrow)
        as_tab = self._is_narrow or self._widen.isChecked()
        if self._has_timeline and as_tab != self._as_tab:
            self._as_tab = as_tab
            places = (self._left_place, self._tabs.timeline_place)
            old, new = places if as_tab else reversed(places)
            # Left to Qt, the old item would die unknown to PySide, which then reuses its wrapper.
            old.removeWidget(self._timeline)
            new.addWidget(self._timeline)
            self._left.setVisible(not as_tab)
            self._tabs.offer_timeline(as_tab)
