"""The thread and the result side by side, or as tabs where there is no room for both."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSplitter, QWidget

from thrice_desktop.widgets import Button, Panel, column
from thrice_desktop.work.result.tabs import OutcomeTabs

NARROWEST_SIDE_BY_SIDE = 860
THREAD_WIDTH = 760


class Halves(QSplitter):
    """`dock` holds the reply box, which is in view however they are arranged."""

    def __init__(self, thread: QWidget, dock: QWidget, tabs: OutcomeTabs, footer: QWidget) -> None:
        super().__init__()
        self._thread, self._dock, self._tabs = thread, dock, tabs
        self._has_side, self._as_tab, self._is_narrow = True, False, False
        self._left_place = column((thread, 1), dock, spacing=0, margins=(24, 2, 8, 0))
        self._under_tabs = column(margins=(22, 0, 8, 0))
        above = column(tabs, margins=(22, 2, 16, 0))
        self._left = Panel(self._left_place)
        self._right = Panel(column((above, 1), footer, self._under_tabs, spacing=0))
        for half in (self._left, self._right):
            half.setMinimumWidth(340)
            self.addWidget(half)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.setSizes([1000, 1000])
        self._widen = Button("", self._arrange, kind="icon")
        self._widen.setCheckable(True)
        tabs.setCornerWidget(self._widen)
        self._arrange()

    def show_side(self, shown: bool) -> None:
        """Plain conversation has nothing beside it."""
        self._has_side = shown
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._is_narrow = self.width() < NARROWEST_SIDE_BY_SIDE
        self._arrange()

    def _arrange(self) -> None:
        if self._widen.isChecked():
            self._widen.set(self.tr("Show the conversation beside it"), "minimize-2")
        else:
            self._widen.set(self.tr("Use the whole width"), "maximize-2")
        self._widen.setVisible(not self._is_narrow)
        self._right.setVisible(self._has_side)
        spare = 0 if self._has_side else max(0, self.width() - THREAD_WIDTH) // 2
        self._left_place.setContentsMargins(max(24, spare), 2, max(8, spare), 0)
        as_tab = self._has_side and (self._is_narrow or self._widen.isChecked())
        if as_tab != self._as_tab:
            self._as_tab, focused = as_tab, self._dock.focusWidget()
            had_focus = focused is not None and focused.hasFocus()
            self._move(self._thread, self._tabs.thread_place, 1)
            self._move(self._dock, self._under_tabs, 0)
            self._left.setVisible(not as_tab)
            self._tabs.offer_thread(as_tab)
            if focused is not None and had_focus:
                focused.setFocus()

    def _move(self, widget: QWidget, as_tab: QBoxLayout, stretch: int) -> None:
        old, new = (self._left_place, as_tab) if self._as_tab else (as_tab, self._left_place)
        # Left to Qt, the old item would die unknown to PySide, which then reuses its wrapper.
        old.removeWidget(widget)
        new.addWidget(widget, stretch)
