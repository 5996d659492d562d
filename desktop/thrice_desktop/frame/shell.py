"""The bare frame. It imports nothing of the core, so it is on the screen before that opens."""

from PySide6.QtCore import QByteArray, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from thrice_desktop.frame.sidebar import Sidebar
from thrice_desktop.frame.status import StatusBar
from thrice_desktop.languages import guard_composition
from thrice_desktop.widgets import Banner, Panel, column, restyle, row

_UNSEEN_MILLISECONDS = 1000  # a window that starts minimised is not painted


class Shell(QMainWindow):
    painted = Signal()  # once, after the first picture

    def __init__(self, geometry: str) -> None:
        super().__init__()
        guard_composition()
        self._was_painted = False
        self.sidebar, self.banner = Sidebar(), Banner()
        self.stack, self.status = QStackedWidget(), StatusBar()
        restyle(self.banner, edge=True)
        middle = row(self.sidebar, (column(self.banner, (self.stack, 1), spacing=0), 1), spacing=0)
        self.setCentralWidget(Panel(column((middle, 1), self.status, spacing=0)))
        self.setWindowTitle("Thrice")
        self.setMinimumSize(900, 560)
        self.resize(1200, 720)
        self.restoreGeometry(QByteArray.fromBase64(geometry.encode(errors="replace")))

    def present(self, view: QWidget, *, with_sidebar: bool = True) -> None:
        if self.stack.indexOf(view) < 0:
            self.stack.addWidget(view)
        self.stack.setCurrentWidget(view)
        self.sidebar.setVisible(with_sidebar)
        view.setFocus()

    def come_forward(self) -> None:
        if self.isMinimized():
            self.showNormal()
        self.raise_()
        self.activateWindow()
        QApplication.alert(self)  # for desktops on which no program may take the focus

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(_UNSEEN_MILLISECONDS, self, self._announce)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._was_painted:
            QTimer.singleShot(0, self, self._announce)

    def _announce(self) -> None:
        if not self._was_painted:
            self._was_painted = True
            self.painted.emit()
