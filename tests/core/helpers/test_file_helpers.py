import os
from datetime import datetime
from pathlib import Path

import pytest

from tests.folders import fill, needs_links, picture
from tests.sample_files import word
from thrice.errors import InputError
from thrice.helpers import (
    copy_files,
    find_duplicates,
    find_files,
    list_files,
    modified,
    move_files,
    rename_file,
    sort_files,
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names):
    """Each file holds its first name, so that a test can tell where it came from."""
    fill(Path(), {name: name for name in names})


def contents():
    return {path.as_posix(): path.read_text() for path in Path().rglob("*") if path.is_file()}


def names(paths):
    return [path.as_posix() for path in paths]


@pytest.mark.parametrize(
    "arguments", [("in", "*.jpg"), ("in/*.jpg",), ("in", ".JPG"), ("in", ["*.jpg", "*.gif"])]
)
def test_a_pattern_fits_in_any_case_however_it_is_given(arguments):
    make("in/a.jpg", "in/b.JPG", "in/c.txt", "in/sub/d.jpg", "in/e.jpg/f.txt", "g.jpg")
    assert names(list_files(*arguments)) == ["in/a.jpg", "in/b.JPG"]
    assert names(find_files(*arguments)) == ["in/a.jpg", "in/b.JPG", "in/sub/d.jpg"]


@pytest.mark.parametrize("arguments", [("in/**/*.md",), ("in", "**/*.md")])
def test_two_stars_reach_every_depth(arguments):
    make("in/a.md", "in/x/y/b.md")
    assert names(list_files(*arguments)) == ["in/a.md", "in/x/y/b.md"]


def test_numbered_files_come_in_the_order_of_their_numbers():
    make("Part 10.txt", "part 2.txt", "part 1.txt")
    assert names(list_files()) == ["part 1.txt", "part 2.txt", "Part 10.txt"]


def test_content_is_found_in_any_encoding_and_in_documents():
    texts = {"a.txt": "A Café bill".encode("utf-16"), "b.docx": word(Bill="café"), "c.txt": "tea"}
    fill(Path(), {**texts, "d.bin": bytes(range(256)), "e.txt": "", "sub/f.md": "CAFÉ"})
    assert names(list_files(containing="café")) == ["a.txt", "b.docx"]
    assert names(find_files(".", "*.md", containing="café")) == ["sub/f.md"]


def test_what_tools_keep_is_not_found_unless_it_is_asked_for():
    make(".profile", "a.py", ".git/config", "web/node_modules/b.js", "env/pyvenv.cfg")
    assert names(find_files()) == [".profile", "a.py"]
    assert names(find_files(".git")) == [".git/config"]


@needs_links
def test_a_link_is_neither_a_file_nor_a_duplicate():
    make("a.txt")
    Path("b.txt").symlink_to("a.txt")
    Path("loop").symlink_to(".")
    assert names(find_files()) == ["a.txt"]
    assert find_duplicates() == []


def test_a_wrong_name_is_answered_with_the_real_ones():
    make("photos/a.jpg")
    with pytest.raises(InputError, match="photos"):
        list_files("fotos")
    with pytest.raises(InputError, match=r"a\.jpg"):
        rename_file("photos/b.jpg", "c.jpg")


def test_moving_makes_the_folder_and_numbers_a_taken_name(capsys):
    make("x/a.txt", "y/a.txt", "z/a.txt", "x/b.tar.gz", "y/b.tar.gz")
    move_files(find_files(), "all/2025")
    assert contents() == {
        "all/2025/a.txt": "x/a.txt",
        "all/2025/a (2).txt": "y/a.txt",
        "all/2025/a (3).txt": "z/a.txt",
        "all/2025/b.tar.gz": "x/b.tar.gz",
        "all/2025/b (2).tar.gz": "y/b.tar.gz",
    }
    assert "a (3).txt" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "folder", "result"),
    [
        ("a.txt", "old", "old/a.txt"),
        ("*.txt", "old", "old/a.txt"),
        ("a.txt", "old/b.txt", "old/b.txt"),
        ("a.txt", "v1.2", "v1.2/a.txt"),
        ("a.txt", "site.org/", "site.org/a.txt"),
        (["a.txt", "a.txt"], "site.org", "site.org/a.txt"),
        ("a.txt", ".", "a.txt"),
    ],
)
def test_where_a_file_goes(files, folder, result):
    make("a.txt")
    assert names(move_files(files, folder)) == [result]
    assert contents() == {result: "a.txt"}


def test_everything_can_go_into_a_folder_that_is_among_it():
    make("a.txt", "sub/b.txt", "old/c.txt")
    move_files(Path().rglob("*"), "old")
    assert set(contents()) == {"old/a.txt", "old/sub/b.txt", "old/c.txt"}


@pytest.mark.parametrize("action", [move_files, copy_files])
@pytest.mark.parametrize(
    ("files", "folder"),
    [(["a.txt", "gone.txt"], "new"), (["a.txt", "sub"], "sub/deep"), (["sub/b.txt"], "a.txt")],
)
def test_a_refusal_leaves_everything_in_place(action, files, folder):
    make("a.txt", "sub/b.txt")
    before = picture(Path())
    with pytest.raises(InputError):
        action(files, folder)
    assert picture(Path()) == before


def test_copying_keeps_dates_and_what_is_there_and_doubles_nothing():
    make("a.txt", "b.txt", "sub/c.txt", "safe/b.txt")
    os.utime("a.txt", (1e9, 1e9))
    before = contents()
    copy_files(["a.txt", "b.txt", "sub"], "safe")
    copy_files("a.txt", "safe")
    added = {"safe/a.txt": "a.txt", "safe/b (2).txt": "b.txt", "safe/sub/c.txt": "sub/c.txt"}
    assert contents() == before | added
    assert modified("safe/a.txt") == datetime.fromtimestamp(1e9)


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("c.txt", "in/c.txt"),
        ("A.txt", "in/A.txt"),
        ("a.txt", "in/a.txt"),
        ("b.txt", "in/b (2).txt"),
        (Path("in/c.md"), "in/c.md"),
        ("out/c.txt", "out/c.txt"),
        ("./c.txt", "c.txt"),
    ],
)
def test_renaming(name, result):
    make("in/a.txt", "in/b.txt")
    assert rename_file("in/a.txt", name) == Path(result)
    assert contents() == {result: "in/a.txt", "in/b.txt": "in/b.txt"}


@pytest.mark.parametrize(("first", "second"), [("in/A.txt", "in/a.txt"), ("IN/A.txt", "in/a.txt")])
def test_names_that_differ_only_in_case_do_not_overwrite_each_other(first, second):
    make(first, second)
    before = sorted(contents().values())
    rename_file(first, second)
    assert sorted(contents().values()) == before


@pytest.mark.parametrize(
    ("by", "folders"),
    [
        ("type", ["Images", "Documents", "Other"]),
        ("Extension", ["jpg", "pdf", "other"]),
        ("year", ["2024"] * 3),
        ("month", ["2024-03"] * 3),
        ("day", ["2024-03-09"] * 3),
        (lambda path: path.name[0].upper(), "ABC"),
    ],
)
def test_sorting_moves_only_the_loose_files(by, folders):
    loose = ["a.JPG", "b.pdf", "c"]
    make(*(f"in/{name}" for name in loose), "in/.hidden", "in/kept/d.pdf")
    for name in loose:
        os.utime(f"in/{name}", (datetime(2024, 3, 9, 23, 30).timestamp(),) * 2)
    sort_files("in", by)
    moved = {f"in/{folder}/{name}" for folder, name in zip(folders, loose, strict=True)}
    assert set(contents()) == moved | {"in/.hidden", "in/kept/d.pdf"}


def test_an_unknown_sorting_lists_the_known():
    with pytest.raises(InputError, match="extension"):
        sort_files(by="colour")


def test_duplicates_go_by_content_with_the_original_first():
    same = dict.fromkeys(["a copy.txt", "old/z.txt", "z.txt"], "same")
    fill(Path(), {**same, "near.txt": "sane", "x/__init__.py": "", "y/__init__.py": ""})
    assert [names(group) for group in find_duplicates()] == [["z.txt", "old/z.txt", "a copy.txt"]]
    assert find_duplicates(".", "*.jpg") == []
