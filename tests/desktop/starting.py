"""The window as the command shows it, with the launcher that opens and replaces it."""

from PySide6.QtWidgets import QAbstractButton

from tests.desktop.driving import User
from thrice_desktop.launcher import Launcher


class Starter(User):
    """Sees the window as the command shows it, before the core is open."""

    def __init__(self, home):
        self.patience, self.launcher = 60, Launcher(home)
        self.window.show()
        self.window.activateWindow()
        self.let_it_draw()

    @property
    def window(self):
        return self.launcher.window

    def finds(self, name, kind=QAbstractButton):
        return [each for each in self.visible(kind) if each.accessibleName() == name]

    def open_core(self):
        self.launcher.open_core()
        self.settle()
