"""The core's messages are translated, and nobody else's words are."""

import errno
import re

import pytest

from thrice.agent.checks import load_check
from thrice.agent.loop.endings import describe
from thrice.documents import DocumentReader
from thrice.errors import InputError, UnreadableFile, reason_of
from thrice.events import CheckResult, InputRequested, RunFinished, Usage, parse_event
from thrice.messages import msg, sentences
from thrice.workspace import ChangeSet, FileChange
from thrice_desktop.languages import (
    answer_in_words,
    goal_in_words,
    in_words,
    install_language,
    request_in_words,
    result_in_words,
    shipped_in_words,
)


@pytest.fixture(autouse=True)
def chinese(qapp):
    install_language("zh_CN")
    yield
    install_language("en")


def ended(answer, status="unverified"):
    return RunFinished(status=status, changes="none", answer=answer, usage=Usage())


def test_an_error_is_translated_with_its_reason_and_its_remedy():
    reason = reason_of(OSError(errno.EACCES, "Permission denied"))
    cause = msg("{path} cannot be read: {reason}.", path="a.csv", reason=reason)
    error = InputError(cause, msg("Leave it out."))
    assert in_words(str(error)) == "无法读取 a.csv：没有权限。请去掉它。"
    install_language("en")
    assert in_words(str(error)) == "a.csv cannot be read: Permission denied. Leave it out."


@pytest.mark.parametrize("name", ["Empty file", "Dr. No {path}.txt", "{0} %1 %n", "是。 a"])
def test_a_value_stays_as_it_is(name):
    assert in_words(msg("Wrote {path}", path=name)) == f"写入了 {name}"
    assert in_words(sentences(msg("Try again."), name, name)) == f"请重试。{name} {name}"


@pytest.mark.parametrize("output", ["out.txt is empty.", "Wrote {path}", "{0} %1", "\udcff\0"])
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
    report = parse_event(ended(describe(ChangeSet(changes))).to_stored_json())
    assert answer_in_words(report) == "已创建 a.md。已修改 b.md。已删除 c.md。"
    for models in ("Try again.", "Created a.md."):
        assert answer_in_words(ended(models)) == models


def test_what_an_earlier_release_stored_is_translated_unless_it_has_values():
    assert answer_in_words(ended("Thrice ended before this task did.", "stopped")).endswith("。")
    result = CheckResult(
        name="Script runs", source="built_in", passed=False, happened="a is empty."
    )
    shown = result_in_words(result)
    assert (shown.name, shown.happened) == (in_words(msg("Script runs")), "a is empty.")
    assert not shown.name.isascii()


def test_the_words_of_the_model_and_the_user_stay():
    def asked(text):
        return request_in_words(InputRequested(request_id=1, kind="question", text=text))

    assert asked(msg("Which file is this about?")) == "这指的是哪个文件？"
    assert asked("Which file is this about?") == "Which file is this about?"
    review = CheckResult(name="Try again.", source="review", passed=False, happened="Shorten it.")
    assert result_in_words(review) == review
    refusal = review.model_copy(update={"source": "user", "name": "You approve each step"})
    assert dict(result_in_words(refusal)) == dict(refusal) | {"name": "每一步由你批准"}
    goals = [goal_in_words("Review a.py", mode) for mode in ("review", "do")]
    assert goals == ["审阅 a.py", "Review a.py"]
    assert goal_in_words("Review the folder", "review") == "审阅文件夹"
    assert [shipped_in_words(name) for name in ("Writer", "Script")] == ["撰稿人", "Script"]


def test_a_delegated_step_names_a_shipped_agent_in_chinese():
    step = msg("Wrote {path}", path="Writer")
    for agent in ("Writer", "Poet"):
        step = msg("{agent}: {step}", agent=agent, step=step)
    assert in_words(step) == "Poet：撰稿人：写入了 Writer"


def test_an_error_of_the_readers_process_is_translated(tmp_path):
    (file := tmp_path / "a.txt").touch()
    with DocumentReader() as reader, pytest.raises(UnreadableFile) as raised:
        reader.read(file)
    assert in_words(raised.value.cause) == "a.txt 是空的。"


def test_the_library_keeps_why_a_file_was_not_read(thrice, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "a.docx").write_bytes(b"PK\x03\x04 and no more")
    thrice.library.add([folder])
    (item,) = thrice.library.items()
    (file,) = thrice.library.files(item)
    assert file.reason.startswith("a.docx is damaged")
    assert not re.search("[a-z] [a-z]", in_words(file.reason))
