"""The core's English is recognized and translated, and nobody else's words are."""

import re
import time
from string import Formatter

import pytest

from thrice.agent.checks import load_check
from thrice.agent.loop.endings import describe, nothing_found
from thrice.events import CheckResult, InputRequested, RunFinished, Usage
from thrice.workspace import ChangeSet, FileChange
from thrice_desktop.languages import (
    answer_in_words,
    goal_in_words,
    in_words,
    install_language,
    request_in_words,
    result_in_words,
    shipped_in_words,
    step_in_words,
)
from thrice_desktop.languages.catalogue import CORE_CONTEXT, catalogue_of, read_messages


@pytest.fixture(autouse=True)
def chinese(qapp):
    install_language("zh_CN")
    yield
    install_language("en")


def ended(answer, status="unverified", files=()):
    return RunFinished(status=status, changes="none", answer=answer, usage=Usage(), files=files)


def test_every_template_is_recognized_once_it_is_filled_in():
    for each in read_messages(catalogue_of("zh_CN")):
        if each.context == CORE_CONTEXT and each.forms:
            kinds = {at: kind for _, at, _, kind in Formatter().parse(each.forms[0]) if at}
            values = ["2 lines" if kinds[at] == "k" else f"7{at}" for at in sorted(kinds)]
            shown = [value.replace("lines", "行") for value in values]
            wanted = re.sub(r"![tkn]}", "}", each.forms[0]).format(*shown)
            assert in_words(each.source.format(*values)) == wanted


@pytest.mark.parametrize(
    ("english", "wanted"),
    [
        (
            "Stopped at its limit of 3 steps. Your files are unchanged.",
            "已达到上限（3 步），因此停止。你的文件没有变动。",
        ),
        (
            "a.csv cannot be read: Permission denied. Leave it out.",
            "无法读取 a.csv：没有权限。请去掉它。",
        ),
        ("matches rent, May; close in meaning", "匹配 rent, May；语义相近"),
        (
            "There is no file Dr. No {0}.txt. Correct its name.",
            "没有文件 Dr. No {0}.txt。请更正名称。",
        ),
        ("Wrote Empty file", "写入了 Empty file"),
        ("Created my files.", "已创建 my files。"),
        ("This gave: Try again.", "本次得出：Try again."),
        ("The goal is empty. Who knows? Try again.", "目标为空。Who knows? Try again."),
    ],
)
def test_sentences_are_joined_and_values_are_kept(english, wanted):
    assert in_words(english) == wanted


@pytest.mark.parametrize(
    "output",
    ["AssertionError: out.txt is empty.", "1 failed\nout.txt exists", "Ann has 3 cats.", "{0} %1"],
)
def test_what_a_program_printed_stays(output):
    assert in_words(output) == output


@pytest.mark.parametrize(
    "check",
    [
        {"kind": "command", "command": "./t"},
        {"kind": "columns", "path": "x", "columns": ["a"]},
        {"kind": "columns", "path": "x", "columns": ["a", "b"]},
        {"kind": "rows", "path": "x", "rows": 1200},
        {"kind": "total", "path": "x", "column": "a", "source": "y", "source_column": "b"},
        {"kind": "length", "at_most": 1, "unit": "characters"},
    ],
)
def test_a_check_is_described_in_chinese(check):
    assert not re.search("[A-Za-z]{2}", in_words(load_check(check).describe()))


def test_only_an_answer_that_thrice_worded_is_translated():
    changes = [
        FileChange("a.md", None, b"1"),
        FileChange("b.md", b"1", b"2"),
        FileChange("c.md", b"3", None),
    ]
    report = ended(describe(ChangeSet(changes)), files=("a.md", "b.md", "c.md"))
    assert answer_in_words(report) == "已创建 a.md。已修改 b.md。已删除 c.md。"
    moved = ended("Moved a.md to old/a.md.", files=("a.md", "old/a.md"))
    assert answer_in_words(moved) == "已把 a.md 移到 old/a.md。"
    assert answer_in_words(ended(nothing_found("Who?"), "failed")) == nothing_found("是谁？")
    for models in (ended("Try again."), ended("Created in 1990.", files=("a.md",))):
        assert answer_in_words(models) == models.answer


def test_the_words_of_the_model_and_the_user_stay():
    def asked(text):
        return request_in_words(InputRequested(request_id=1, kind="question", text=text))

    assert asked("Which file is this about?") == "这指的是哪个文件？"
    assert asked("a.txt is empty. Shall I fill it?") == "a.txt is empty. Shall I fill it?"
    review = CheckResult(name="Try again.", source="review", passed=False, happened="Shorten it.")
    assert result_in_words(review) == review
    refusal = review.model_copy(update={"source": "user", "name": "You approve each step"})
    assert dict(result_in_words(refusal)) == dict(refusal) | {"name": "每一步由你批准"}
    goals = [goal_in_words("Review a.py", mode) for mode in ("review", "do")]
    assert goals == ["审阅 a.py", "Review a.py"]
    assert [shipped_in_words(name) for name in ("Writer", "Script")] == ["撰稿人", "Script"]


@pytest.mark.parametrize(
    "piece", [" has ", "a. ", "Not met: ", "; cut to fit", "\n", " was , but "]
)
def test_a_long_and_repetitive_text_takes_little_time(piece):
    started = time.thread_time()
    assert in_words(piece * 20_000 + "Your files are unchanged.")
    assert time.thread_time() - started < 0.5


def test_a_delegated_step_keeps_the_names_of_its_agents():
    assert (
        step_in_words("Poet: Writer: Attempt 1: Step by step") == "Poet: 撰稿人: 尝试 1：逐步进行"
    )
    assert step_in_words("a.txt exists: not yet true") == "a.txt 存在：尚未成立"
    assert step_in_words("Poet: Track parcel") == "Poet: Track parcel"


def test_english_is_left_alone():
    install_language("en")
    assert in_words("The goal is empty.") == "The goal is empty."
