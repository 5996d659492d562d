"""Works the window as a person does: by what is visible, with the mouse and the keys."""

import os
import time

from PySide6.QtCore import QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from thrice import Thrice
from thrice_desktop.window import MainWindow

PATIENCE = float(os.environ.get("THRICE_TEST_PATIENCE", "60"))  # seconds for any one wait
# What the start page keeps behind "Options".
OPTIONS = {"Do", "Ask", "Review", "Plan", "Quick", "Careful", "Agent", "Approval", "Advanced"}
OPTIONS |= {"Done when…", "Add another goal", "Import a job…"}


class User:
    def __init__(self, patience=PATIENCE):
        self.patience = patience
        self.window = None

    def start(self):
        self.thrice = Thrice()
        self.window = MainWindow(self.thrice)
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def quit(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None
            self.thrice.close()

    def restart(self):
        self.quit()
        self.start()

    @property
    def task(self):
        return self.window.work.task

    @property
    def composer(self):
        return self.window.work.start.composer

    def wait(self, condition):
        deadline = time.monotonic() + self.patience
        while True:
            # A real loop, since QTest.qWait keeps Python's lock from the other threads.
            loop = QEventLoop()
            QTimer.singleShot(10, loop.quit)
            loop.exec()
            if condition():
                return
            assert time.monotonic() < deadline, f"Still waiting. The window says:\n{self.reads()}"

    def settle(self):
        self.wait(lambda: self.window.bridge.idle)
        self.let_it_draw()

    def wait_for(self, text):
        self.wait(lambda: text in self.reads())

    def visible(self, kind, within=None):
        return [each for each in (within or self.window).findChildren(kind) if each.isVisible()]

    def reads(self, within=None):
        texts = [label.text() for label in self.visible(QLabel, within)]
        for kind in (QPlainTextEdit, QTextEdit):
            texts += [view.toPlainText() for view in self.visible(kind, within)]
        return "\n".join(texts)

    def finds(self, name, kind=QAbstractButton):
        """The visible controls with this accessible name, those in a dialog first."""
        dialog = QApplication.activeModalWidget()
        found = self.visible(kind, dialog if dialog else self.window.page) + self.visible(kind)
        return [each for each in found if each.accessibleName() == name]

    def find(self, name, kind=QAbstractButton):
        self.wait(lambda: any(each.isEnabled() for each in self.finds(name, kind)))
        return self.finds(name, kind)[0]

    def click(self, name):
        if name in OPTIONS and not self.finds(name) and self.finds("Options"):
            self.click("Options")
            self.let_it_draw()
        button = self.find(name)
        # A check box may be wider than the part of it that takes a click.
        place = QPoint(8, button.height() // 2) if isinstance(button, QCheckBox) else QPoint()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=place)

    def pick(self, button, entry):
        """Open a button's menu, and choose from it by keyboard."""
        self.click(button)
        self.wait(QApplication.activePopupWidget)
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(each for each in menu.actions() if each.text() == entry))
        QTest.keyClick(menu, Qt.Key.Key_Return)
        self.window.activateWindow()
        self.let_it_draw()

    def choose_file(self, path):
        self.wait(lambda: self.visible(QFileDialog))
        (picker,) = self.visible(QFileDialog)
        picker.fileSelected.emit(str(path))
        picker.reject()

    def drop(self, target, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(
            target, QDragEnterEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys)
        )
        QApplication.sendEvent(target, QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))

    def type(self, name, text):
        field = self.find(name, QWidget)
        field.setFocus()
        if isinstance(field, QAbstractSpinBox):
            field = field.findChild(QLineEdit)
        assert isinstance(field, QLineEdit | QPlainTextEdit | QTextEdit), field
        field.selectAll()
        (field.insert if isinstance(field, QLineEdit) else field.insertPlainText)(text)

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def open_tab(self, title):
        (bar,) = self.visible(QTabBar)
        index = next(i for i in range(bar.count()) if bar.tabText(i).startswith(title))
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        self.let_it_draw()

    def let_it_draw(self):
        """A deferred redraw adds widgets, which Qt shows a turn later and lays out in a third."""
        for _ in range(3):
            self.wait(lambda: True)

    def open_cell(self, row, column):
        grid = self.task.timeline.goals[1].critique.grid
        place = grid.visualRect(grid.model().index(row, column)).center()
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.let_it_draw()

    def send(self, button="Start"):
        """Start a task and wait until it has ended."""
        earlier = self.task
        self.click(button)
        self.wait(lambda: self.task not in (None, earlier) and self.task.end)
        self.settle()

    def reply(self, text):
        """Say something under a finished task, and wait for the turn to end."""
        self.type("Your reply", text)
        self.send("Send")
