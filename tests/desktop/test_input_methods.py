"""Typing Chinese: the keys that choose a word must not send, add or close anything."""

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from tests.desktop.replies import replying
from tests.desktop.test_access import views


def compose(field, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(field, event)


def text_of(field):
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def focus(user, name):
    field = user.find(name, QWidget)
    field.setFocus()
    user.wait(field.hasFocus)
    return field


def test_a_goal_is_sent_only_once_its_last_word_is_chosen(user, ollama):
    ollama.responder = replying("你好。", kind="reply")
    goal = focus(user, "Goal 1")
    compose(goal, commit="你")
    for keys in ("Return", "Ctrl+Return", "Ctrl+Enter"):
        compose(goal, preedit="hao")
        user.press(keys)
        user.settle()
        assert (user.task, text_of(goal)) == (None, "你")
    compose(goal, commit="好")
    user.press("Return")
    user.wait(lambda: user.task and user.task.end)
    assert user.thrice.runs()[0].goal == "你好"

    reply = user.task.reply.words
    user.wait(reply.hasFocus)
    compose(reply, commit="再")
    for keys in ("Return", "Ctrl+Return", "Esc"):
        compose(reply, preedit="jian")
        user.press(keys)
        user.settle()
        assert reply.isVisible() and len(user.thrice.runs()) == 1


def test_every_field_takes_composed_text_and_hides_its_hint_meanwhile(user):
    tried = 0
    for view in views(user):
        user.settle()
        for field in user.visible(QWidget):
            is_field = isinstance(field, QLineEdit | QPlainTextEdit | QTextEdit)
            if not is_field or field.isReadOnly() or not field.isEnabled() or text_of(field):
                continue
            field.setFocus()
            compose(field, preedit=" ")
            hint, with_hint = field.placeholderText(), field.grab().toImage()
            field.setPlaceholderText("")
            assert field.grab().toImage() == with_hint, (view, hint)
            compose(field, commit="中文")
            assert text_of(field) == "中文", (view, hint)
            field.clear()
            tried += 1
    assert tried >= 5


@pytest.mark.parametrize("keys", ["Ctrl+Return", "Esc"])
def test_a_dialog_stays_open_while_a_word_is_composed(user, keys):
    user.press("Ctrl+2")
    user.click("Add a memory")
    user.wait(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    field = focus(user, "Text")
    compose(field, commit="发票")
    compose(field, preedit="yao")
    user.press(keys)
    user.settle()
    assert dialog is QApplication.activeModalWidget()
    compose(field, commit="要")
    user.press(keys)
    user.wait(lambda: QApplication.activeModalWidget() is None)
