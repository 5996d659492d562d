"""The window in Chinese, with real tasks in it: nothing is English, and everything fits."""

import re

import pytest
from PySide6.QtCore import QCoreApplication, QTranslator
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from tests.desktop.replies import RIGHT_MEDIAN, WRONG_MEDIAN, replying
from tests.desktop.test_access import views
from thrice_desktop.languages import install_language
from thrice_desktop.languages.fonts import chinese_families
from thrice_desktop.languages.updating import catalogue_of, read_messages
from thrice_desktop.theme import monospace
from thrice_desktop.widgets import Scrolled

ENGLISH = re.compile(r"\b[A-Za-z]+ [a-z]{2,}\b(?![._][a-z])")


class Listener(QTranslator):
    """Notes what is asked for, and leaves the answer to the next translator."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def translate(self, context, source, comment=None, number=-1):
        self.asked.add((context, source))


@pytest.fixture
def listener(qapp):
    install_language("zh_CN")
    QCoreApplication.installTranslator(listening := Listener())
    yield listening
    QCoreApplication.removeTranslator(listening)
    install_language("en")


def english_in(user):
    texts = [each.text() for kind in (QLabel, QAbstractButton) for each in user.visible(kind)]
    texts += [box.itemText(at) for box in user.visible(QComboBox) for at in range(box.count())]
    texts += [each.accessibleName() for each in user.visible(QWidget)]
    return {text for text in texts if ENGLISH.search(text)}


def test_each_page_is_chinese_and_fits(listener, user):
    user.window.resize(900, 560)
    for view in views(user):
        user.settle()
        assert english_in(user) == set(), view
        assert user.window.page.minimumSizeHint().width() <= user.window.page.width(), view
        for area in user.visible(Scrolled):
            assert area.widget().width() <= area.viewport().width(), view

    # `self.tr` tries each base class in turn, and one of them must be the listed context.
    listed = {(each.context, each.source) for each in read_messages(catalogue_of("zh_CN"))}
    asked = {each for each in listener.asked if each[0] and not re.match("Q[A-Z]", each[0])}
    assert len(asked) > 200
    assert {source for _, source in asked} == {source for _, source in asked & listed}


def test_a_task_with_its_steps_checks_and_result_is_chinese(listener, user, ollama):
    ollama.responder = replying(WRONG_MEDIAN, RIGHT_MEDIAN)
    user.window.resize(1200, 720)  # the timeline is beside the tabs
    user.click("修复缺陷")
    user.wait_for("python test_stats.py 运行通过")
    user.type("目标 1", "Fix stats.py")
    user.send("开始")
    assert user.task.end.answer == "Changed stats.py."
    table = user.task.timeline.goals[1].critique.table
    assert [name for _, name in table.checks if ENGLISH.search(name)] == []
    for is_reopened in (False, True):
        if is_reopened:
            run_id = user.task.end.run_id
            user.restart()
            user.window.resize(1200, 720)
            user.window.open_task(run_id)
            user.wait_for("已修改 stats.py。")
        for tab in ("更改", "来源", "结果"):
            user.open_tab(tab)
            assert english_in(user) == set(), tab
        assert "已修改 stats.py。" in user.reads()
        assert "读取了 stats.py：" in user.reads()


def test_the_example_about_notes_has_chinese_notes(listener, user, ollama):
    ollama.responder = replying("4 月 12 日开始供水。", kind="find")
    user.click("向笔记提问")
    user.wait_for("什么时候开始供水？")
    user.send("开始")
    assert user.task.end.sources[0].path == "spring-meeting.md"


def test_chinese_is_not_drawn_with_a_japanese_font(qapp):
    if not chinese_families():
        pytest.skip("No Chinese font is installed.")
    for font in (qapp.font(), monospace()):
        used = []
        for text in ("a", "直"):
            layout = QTextLayout(text, font)
            layout.beginLayout()
            layout.createLine()
            layout.endLayout()
            used += [run.rawFont().familyName() for run in layout.glyphRuns()]
        assert used[0] != used[1] == chinese_families()[0]


def test_an_error_is_chinese_and_the_models_answer_is_untouched(listener, user, ollama):
    ollama.responder = replying("Try again.", kind="reply")
    user.type("目标 1", "Hello")
    user.send("开始")
    assert "Try again." in user.reads()
    user.press("Ctrl+N")
    user.type("目标 1", "字" * 30_000)
    user.click("开始")
    user.wait(lambda: re.search("目标超(过|出)了", user.reads()))
    assert english_in(user) == set()
