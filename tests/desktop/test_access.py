"""Every page can be reached and worked by keyboard, names its controls, and fits a small window."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.desktop.replies import replying
from thrice_desktop.progress.chart import Chart
from thrice_desktop.theme import icon
from thrice_desktop.widgets import Scrolled

FIELDS = (QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
CONTROLS = (*FIELDS, QAbstractButton, QAbstractItemView, QTabBar, Chart)


def controls(user):
    """Without the parts that Qt puts inside a control."""
    return [
        each
        for each in user.visible(QWidget)
        if isinstance(each, CONTROLS)
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parentWidget(), (*FIELDS, QTabBar))
    ]


def reached_by_tab(user):
    reached = []
    for _ in range(300):
        user.press("Tab")
        if QApplication.focusWidget() in reached:
            break
        reached.append(QApplication.focusWidget())
    # The arrow keys lead on within a group of which one is chosen.
    groups = [each.group() for each in reached if isinstance(each, QAbstractButton)]
    return reached + [button for group in groups if group for button in group.buttons()]


def views(user):
    for key, name in enumerate(["work", "memory", "library", "progress"], 1):
        user.press(f"Ctrl+{key}")
        assert user.window.sidebar.pages[name].isChecked()
        yield name
    user.press("Ctrl+,")
    tabs = user.window.page.tabs
    for tab in range(tabs.count()):
        tabs.setCurrentIndex(tab)
        yield tabs.tabText(tab)
    user.window.show_setup()
    yield "setup"


def test_each_page_names_its_controls_takes_the_keyboard_and_fits(user, ollama, tmp_path):
    ollama.responder = replying("Hello to you.", kind="reply")
    user.thrice.ask("Hello").wait()
    (tmp_path / "note.txt").write_text("Parcels go to the side door.")
    user.thrice.library.add([tmp_path / "note.txt"])
    user.window.resize(900, 560)
    for view in views(user):
        user.settle()
        found, reached = controls(user), reached_by_tab(user)
        assert [(view, type(each)) for each in found if not each.accessibleName()] == []
        missed = [each for each in found if each.isEnabled() and each not in reached]
        assert [(view, each.accessibleName()) for each in missed] == []
        assert user.window.page.minimumSizeHint().width() <= user.window.page.width(), view
        for area in user.visible(Scrolled):
            assert area.widget().width() <= area.viewport().width(), view


def test_the_keyboard_brings_a_control_into_view(user):
    user.window.resize(900, 560)
    user.press("Ctrl+,")
    user.click("Advanced")
    last = user.find("Thinking")
    assert last.visibleRegion().isEmpty()
    user.wait(lambda: user.press("Tab") or last.hasFocus())
    user.press("Space")
    user.wait(lambda: user.thrice.settings.thinking)
    assert not last.visibleRegion().isEmpty()


@pytest.mark.parametrize("name", ["search", "settings"])
def test_an_icon_at_200_percent_has_all_its_pixels(qapp, name):
    def painted(side, ratio):
        pixmap = QPixmap(side * ratio, side * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.white)
        with QPainter(pixmap) as painter:
            picture = icon(name).pixmap(QRect(0, 0, side, side).size(), ratio)
            painter.drawPixmap(QRect(0, 0, side, side), picture)
        image = pixmap.toImage()
        image.setDevicePixelRatio(1)
        return image

    assert painted(16, 2) == painted(32, 1)
