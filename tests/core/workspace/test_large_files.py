"""Files that the scratch copy never reads, and holds only as stand-ins."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.folders import fill, needs_posix, picture
from thrice.errors import Conflict
from thrice.workspace.copying import make_hollow
from thrice.workspace.stand_ins import StandIns

GIGABYTE = 2**30


def used_by(folder):
    return sum(getattr(path.lstat(), "st_blocks", 0) * 512 for path in folder.rglob("*"))


@pytest.fixture
def film(folder):
    make_hollow(folder / "film.mkv", 50 * GIGABYTE)
    with (folder / "film.mkv").open("r+b") as file:
        file.write(b"title")
    return folder / "film.mkv"


def test_a_question_copies_nothing(film, open_copy):
    workspace = open_copy()
    assert workspace.files() == ["a.txt", "film.mkv", "src/b.py"]
    assert (workspace.read("a.txt"), workspace.size_of("film.mkv")) == (b"one\n", 50 * GIGABYTE)
    assert workspace.source("film.mkv") == film
    assert not any(workspace.root.iterdir())


def test_a_huge_file_is_read_moved_and_put_back_without_a_copy(
    sandbox, film, folder, open_copy, store, home, stop
):
    workspace, inode = open_copy(), film.stat().st_ino
    script = """import os, pathlib, shutil
os.mkdir('films'); shutil.move('film.mkv', 'films')
print(pathlib.Path('films/film.mkv').open('rb').read(5), os.path.getsize('films/film.mkv') >> 30)"""
    assert sandbox.run_python(script, workspace, stop, 30).output == "b'title' 50\n"
    store.keep("run", folder, workspace.changes())
    assert store.load("run").moves == [("film.mkv", "films/film.mkv")]
    store.apply("run")
    assert (folder / "films/film.mkv").stat().st_ino == inode
    assert used_by(home) < 2**20
    store.undo("run")
    assert film.stat().st_ino == inode


def test_a_huge_deleted_file_can_be_undone(film, folder, open_copy, store, home, monkeypatch):
    monkeypatch.setattr("thrice.workspace.store.REJECTED_BYTES", 0)
    workspace, before = open_copy(), film.stat()
    workspace.delete("film.mkv")
    assert workspace.changes().lost == [("film.mkv", "deleted")]
    store.keep("run", folder, workspace.changes())
    store.apply("run")
    for run_id in ("rejected", "rejected-too", "next"):
        store.keep(run_id, folder, workspace.changes())
        store.mark_settled(run_id)
    assert not film.exists()
    assert "rejected" not in store.run_ids()
    store.undo("run")
    after = film.stat()
    assert (after.st_ino, after.st_mtime_ns, after.st_nlink) == (
        before.st_ino,
        before.st_mtime_ns,
        1,
    )


def test_a_deleted_file_with_another_name_is_kept_as_it_was(
    all_large, folder, open_copy, store, tmp_path
):
    os.link(folder / "a.txt", tmp_path / "other name")
    workspace = open_copy()
    workspace.delete("a.txt")
    store.keep("run", folder, workspace.changes())
    store.apply("run")
    (tmp_path / "other name").write_text("edited")
    store.undo("run")
    assert (folder / "a.txt").read_text() == "one\n"


@pytest.mark.parametrize(
    ("script", "written"),
    [
        ("open('a.txt', 'a').write('two')", {"a.txt": b"one\ntwo"}),
        ("open('a.txt', 'w').write('two')", {"a.txt": b"two"}),
        ("open('a.txt', 'r+').write('O')", {"a.txt": b"One\n"}),
        ("open('a.txt', 'r+').close()", {}),
        ("shutil.copy2('a.txt', 'b')", {"b": b"one\n"}),
        ("import src.b; open('b', 'w').write(str(src.b.x))", {"b": b"1"}),
        ("os.truncate('a.txt', 2)", {"a.txt": b"on"}),
        ("os.system('cat a.txt > b')", {"b": b"one\n"}),
        ("os.system('cp a.txt b')", {"b": b"one\n"}),
        ("os.system('echo two >> a.txt')", {"a.txt": b"one\ntwo\n"}),
        ("os.system('tr a-z A-Z < a.txt > b; rm a.txt')", {"a.txt": None, "b": b"ONE\n"}),
    ],
)
def test_no_result_rests_on_a_stand_in(
    all_large, sandbox, folder, open_copy, stop, script, written
):
    if os.name == "nt" and "os.system" in script:
        pytest.skip("It needs a POSIX shell.")
    workspace, before = open_copy(), picture(folder)
    outcome = sandbox.run_python(f"import os, shutil\n{script}", workspace, stop, 30)
    assert outcome.ok, outcome.output
    assert {change.path: change.after for change in workspace.changes()} == written
    assert picture(folder) == before


def test_a_database_is_queried(all_large, confined, folder, open_copy, stop):
    with closing(sqlite3.connect(folder / "shop.db")) as database:
        database.execute("CREATE TABLE t AS SELECT 7")
    workspace = open_copy()
    script = "import sqlite3; print(*sqlite3.connect('shop.db').execute('SELECT * FROM t'))"
    outcome = confined.run_python(script, workspace, stop, 30)
    assert (outcome.output, outcome.read) == ("(7,)\n", ("shop.db",))
    assert not workspace.changes()


@needs_posix
def test_what_cannot_be_fetched_fails_and_changes_nothing(all_large, confined, open_copy, stop):
    confined.limits, workspace = replace(confined.limits, fetched_bytes=1), open_copy()
    outcome = confined.run("cat a.txt > b", workspace, stop, 30)
    assert not outcome.ok
    assert "a.txt" in outcome.stderr
    assert not workspace.changes()
    assert confined.run("mv a.txt b", workspace, stop, 30).ok


def test_what_the_sandbox_cannot_show_is_fetched(all_large, confined, open_copy, stop, monkeypatch):
    monkeypatch.setattr("thrice.workspace.staging._MOST_MASKS", -1)
    workspace = open_copy()
    assert (
        confined.run_python("print(open('a.txt').read())", workspace, stop, 30).output == "one\n\n"
    )
    assert not workspace.changes()


@needs_posix
def test_stand_ins_are_locked_where_reads_leave_no_mark(
    all_large, confined, open_copy, stop, monkeypatch
):
    monkeypatch.setattr(StandIns, "notices_reads", False)
    monkeypatch.setattr("thrice.workspace.scratch.FETCHED_BYTES", 0)
    workspace = open_copy()
    script = "import os; print(open('a.txt').read(), os.system('cat a.txt 2>/dev/null') > 0)"
    assert confined.run_python(script, workspace, stop, 30).output == "one\n True\n"
    assert not workspace.changes()


def test_a_check_gets_a_file_that_was_not_fetched_ahead(
    all_large, sandbox, open_copy, stop, monkeypatch
):
    monkeypatch.setattr("thrice.workspace.scratch.FETCHED_BYTES", 0)
    if sandbox.confined:
        monkeypatch.setattr(StandIns, "notices_reads", False)
    command = "python -c \"print(open('a.txt').read(3))\""
    assert sandbox.run(command, open_copy(), stop, 60, users_check=True).stdout.strip() == "one"


def test_an_edit_that_keeps_size_and_date_is_seen(sandbox, folder, open_copy, stop):
    workspace = open_copy(fill(folder, {"long.txt": "a" * 2**17}))
    script = """import os; was = os.stat('long.txt')
with open('long.txt', 'r+') as file: file.write('b')
os.utime('long.txt', ns=(was.st_atime_ns, was.st_mtime_ns))"""
    assert sandbox.run_python("", workspace, stop, 60).ok
    assert not workspace.changes()
    assert sandbox.run_python(script, workspace, stop, 60).ok
    assert workspace.changes().paths == ["long.txt"]


def test_a_copy_and_a_deletion_are_a_move_and_a_twin_is_no_loss(
    all_large, confined, folder, open_copy, stop
):
    workspace = open_copy(fill(folder, {"twin.py": "x = 1\n"}))
    script = (
        "import os, shutil; shutil.copy('a.txt', 'b'); os.remove('a.txt'); os.remove('twin.py')"
    )
    assert confined.run_python(script, workspace, stop, 30).ok
    changes = workspace.changes()
    assert (changes.moves, changes.deleted, changes.lost) == ([("a.txt", "b")], ["twin.py"], [])


@pytest.mark.parametrize("edit", ["write", "delete", "move"])
def test_the_users_edit_during_the_run_stops_apply(all_large, folder, open_copy, store, edit):
    workspace = open_copy()
    getattr(workspace, edit)("a.txt", *{"write": [b"two"], "delete": [], "move": ["b"]}[edit])
    before = picture(fill(folder, {"a.txt": "the user's\n"}))
    store.keep("run", folder, workspace.changes())
    with pytest.raises(Conflict):
        store.apply("run")
    assert picture(folder) == before
