"""Markup in a name, a memory or a reply is shown literally, loads nothing and loses nothing."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QDialog, QLabel

from thrice_desktop.widgets import Label, ProseView, tooltip


@pytest.fixture
def prose(qtbot):
    view = ProseView("Answer")
    qtbot.addWidget(view)
    return view


@pytest.mark.parametrize(
    "text",
    [
        "A List<int> and a <br> before the end",
        "Edit __init__.py and _private_",
        "2*3*4 is 24",
        r"Look in C:\Users\_me\*.txt",
        "Write &amp; for &",
        "[1]: a footnote",
        "<img src='picture.png'> and <b>bold</b>",
    ],
)
def test_an_answer_loses_no_text(prose, text):
    prose.set_markdown(text)
    assert prose.toPlainText() == text


def test_an_answer_keeps_its_structure(prose):
    prose.set_markdown("**Total**\n\n- one\n- two\n\n```\na_b = 1\n```")
    assert prose.toPlainText().split() == ["Total", "one", "two", "a_b", "=", "1"]


def test_a_picture_in_an_answer_is_not_loaded(prose, tmp_path):
    QImage(600, 600, QImage.Format.Format_RGB32).save(str(tmp_path / "private.png"))
    prose.set_markdown(f"![look]({tmp_path / 'private.png'})")
    prose.show()
    assert "<img" not in prose.toHtml()
    assert prose.document().size().height() < 100


def test_a_link_shows_its_address_first_and_only_the_web_is_offered(prose, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    prose.set_markdown('[here](https://example.org/a "<b>title</b>")')
    assert "title" not in prose.toHtml().split("<body")[1]
    prose.anchorClicked.emit(QUrl.fromLocalFile("notes.txt"))
    assert prose.findChild(QDialog) is None
    prose.anchorClicked.emit(QUrl("https://example.org/a"))
    dialog = prose.findChild(QDialog)
    assert "https://example.org/a" in [label.text() for label in dialog.findChildren(QLabel)]
    assert opened == []
    dialog.accept()
    assert opened == [QUrl("https://example.org/a")]


def test_labels_and_tooltips_are_literal():
    text = "<b>a</b> & <img src=x>"
    assert Label(text).textFormat() == Qt.TextFormat.PlainText
    assert QTextDocumentFragment.fromHtml(tooltip(text)).toPlainText() == text


def test_a_tooltip_keeps_its_spacing_and_a_long_one_is_cut(qapp):
    def shown(text):
        assert GuiQt.mightBeRichText(tooltip(text))
        return QTextDocumentFragment.fromHtml(tooltip(text)).toPlainText()

    assert shown("if a <b:\n    two  spaces") == "if a <b:\n    two  spaces"
    assert shown("word " * 100_000) == "word " * 200 + "…"
