"""Whether two attempts came to the same result."""

import gzip
import io
import zipfile

import pytest

from tests.folders import fill
from thrice.agent.loop.agreement import same_answer, same_changes
from thrice.stopping import StopSignal
from thrice.workspace import Workspace


def zipped(text, year):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.txt", (year, 1, 1, 0, 0, 0)), text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1,250", "The total is 1250.0", True),
        ("3.3333333", "3.33", True),
        ("60 eggs", "60", True),
        ("Oslo", "The city is Oslo", True),
        ("Ann and Bo", "Bo, Ann", True),
        ("| city | n |\n|---|---|\n| Oslo | 3 |", "Oslo 3", True),
        ("12", "13", False),
        ("12", "-12", False),
        ("3.3", "3.34", False),
        ("0", "0.001", False),
        ("12", "Oslo", False),
        ("Oslo", "Bergen", False),
        ("Oslo 12", "Bergen 12", False),
        ("Oslo 3\nRome 4", "Oslo 3", False),
        ("Oslo 3\nRome 4", "Oslo 4\nRome 3", False),
        ("It is paid", "It is not paid", False),
        ("It is paid", "It isn't paid", False),
        ("Invoice 12 is paid", "Invoice 12 is not paid", False),
        ("Before the audit", "After the audit", False),
    ],
)
def test_answers_are_compared_by_meaning(first, second, same):
    goal = "Which city is it, and is the invoice paid?"
    assert same_answer(first, second, goal) is same_answer(second, first, goal) is same


def test_a_figure_of_the_goal_is_no_common_ground():
    goal = "How many came in 2024?"
    assert same_answer("In 2024, 7 came.", "7", goal)
    assert not same_answer("In 2024, 7 came.", "In 2024, 8 came.", goal)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({"t.csv": "a,n\nx,0.3\n"}, {"t.csv": 'a,n\r\n"x",0.30000000000000004\r\n'}, True),
        ({"t.json": '{"a": 1, "b": 2}'}, {"t.json": '{\n  "b": 2,\n  "a": 1\n}\n'}, True),
        ({"t.txt": "./a\nb  c\n"}, {"t.txt": "a\n\nb c"}, True),
        ({"a.txt": None, "b.txt": "tea"}, {"a.txt": None, "b.txt": "tea"}, True),
        ({"t.gz": gzip.compress(b"tea", mtime=1)}, {"t.gz": gzip.compress(b"tea", 1)}, True),
        ({"t.zip": zipped("tea", 2020)}, {"t.zip": zipped("tea", 2021)}, True),
        ({"t.gz": gzip.compress(b"tea")}, {"t.gz": gzip.compress(b"tee")}, False),
        ({"t.zip": zipped("tea", 2020)}, {"t.zip": zipped("tee", 2020)}, False),
        ({"t.csv": "a,n\nx,3\n"}, {"t.csv": "a,n\nx,4\n"}, False),
        ({"t.txt": "a\nb\n"}, {"t.txt": "b\na\n"}, False),
        ({"t.txt": "a"}, {"u.txt": "a"}, False),
        ({"a.txt": None, "b.txt": "tea"}, {"b.txt": "tea"}, False),
        ({"a.txt": None}, {"a.txt": ""}, False),
    ],
    ids=lambda each: " ".join(each) if isinstance(each, dict) else None,
)
def test_changes_are_compared_by_content_and_not_by_layout(tmp_path, home, first, second, same):
    def changes(edits):
        with Workspace.open(fill(tmp_path, {"a.txt": "tea"}), home, StopSignal()) as workspace:
            fill(workspace.path, edits)
            return workspace.changes()

    assert same_changes(changes(first), changes(second)) is same


@pytest.mark.parametrize(
    ("files", "folders", "goal", "same"),
    [
        ("a.jpg b.png c.pdf", "pqr", "Tidy up", True),
        ("a.jpg b.png c.pdf", "ppq", "Tidy up", True),
        ("a.jpg b.png c.pdf", "pqp", "Tidy up", False),
        ("a.jpg b.png c.pdf", "pqr", "Use p", False),
        ("a.jpg b.jpg c.jpg", "ppq", "Sort by month", True),
        ("a.jpg b.jpg c.jpg", "pqr", "Sort by month", False),
    ],
)
def test_two_ways_to_sort_agree_if_only_open_names_or_the_fineness_of_types_differ(
    tmp_path, home, files, folders, goal, same
):
    def sorted_into(names):
        project = fill(tmp_path, {name: name for name in files.split()})
        with Workspace.open(project, home, StopSignal()) as workspace:
            for name, folder in zip(files.split(), names, strict=True):
                workspace.move(name, f"{folder}/{name}")
            return workspace.changes()

    assert same_changes(sorted_into("xxy"), sorted_into(folders), goal) is same
