import pytest
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListWidget, QWidget

from thrice_desktop.theme import DARK, LIGHT, apply_theme, colours, icon


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])
def test_all_text_is_readable_on_every_ground(scheme):
    grounds = ["surface", "sidebar", "card", "sunken", "hover"]
    grounds += [f"{tone}_soft" for tone in ("accent", "good", "warn", "bad")]
    tones = ["text", "muted", "accent", "good", "warn", "bad"]
    pairs = [(tone, ground) for tone in tones for ground in grounds]
    pairs += [("on_fill", "fill"), ("on_fill", "fill_hover")]
    assert [p for p in pairs if contrast(getattr(scheme, p[0]), getattr(scheme, p[1])) < 4.5] == []


def test_the_palette_and_the_icons_follow_the_scheme(qapp):
    def ink():
        image = icon("minus", "text").pixmap(48, 48).toImage()
        return image.pixelColor(image.width() // 2, image.height() // 2).name()

    assert ink() == LIGHT.text
    apply_theme("dark")
    assert colours() is DARK
    assert ink() == DARK.text
    assert qapp.palette().color(QPalette.ColorRole.Window).name() == DARK.surface


def ground_of(widget):
    widget.setFixedSize(200, 200)
    return widget.grab().toImage().pixelColor(100, 180)


def test_lists_that_pop_up_have_a_ground_and_the_others_have_none(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    page.setStyleSheet("#page { background: red; }")
    page.setObjectName("page")
    QListWidget(page).setGeometry(0, 0, 200, 200)
    assert ground_of(page) == QColor("red")

    field, choice = QLineEdit(page), QComboBox(page)
    field.setCompleter(QCompleter(["notes.txt"], field))
    assert ground_of(field.completer().popup()) == QColor(LIGHT.card)
    assert ground_of(choice.view()) == QColor(LIGHT.card)
