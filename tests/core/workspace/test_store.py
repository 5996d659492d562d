import errno
import json
import os
import py_compile
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.folders import fill, needs_posix, picture
from thrice.errors import Conflict, InputError, StorageError
from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet, ChangeStore, FileChange, Workspace, transaction
from thrice.workspace import store as store_module
from thrice.workspace.path_entries import remove

EDITS = {"a.txt": "two\n", "src/b.py": None, "new/c.txt": "three\n"}


@pytest.fixture
def keep(store, folder, open_copy):
    def keep(edits=EDITS, links=(), run_id="run"):
        workspace = open_copy()
        fill(workspace.path, edits)
        for name, target in links:
            (workspace.path / name).symlink_to(target)
        store.keep(run_id, folder, workspace.changes())
        return picture(workspace.path)

    return keep


names = st.sampled_from(["a", "a.b", "b c", "文"])
files = st.tuples(
    st.sampled_from([b"", b"x\r\n", b"\0\xff"]), st.sampled_from([0o644, 0o755, 0o444])
)
links = st.nothing() if os.name == "nt" else st.just("nowhere")
trees = st.dictionaries(
    names,
    st.recursive(files | links, lambda inner: st.dictionaries(names, inner), max_leaves=5),
)


def plant(folder, tree):
    folder.mkdir()
    for name, node in tree.items():
        if isinstance(node, dict):
            plant(folder / name, node)
        elif isinstance(node, str):
            (folder / name).symlink_to(node)
        else:
            (folder / name).write_bytes(node[0])
            (folder / name).chmod(node[1])


@given(trees, trees, st.randoms(use_true_random=False))
def test_diff_apply_undo_for_any_two_folders(old, new, random):
    with tempfile.TemporaryDirectory() as name:
        folder, store = Path(name, "folder"), ChangeStore(Path(name, "data", "changes"))
        plant(folder, old)
        before = picture(folder)
        with Workspace.open(folder, Path(name, "data", "scratch"), StopSignal()) as workspace:
            remove(copy := workspace.path)
            plant(copy, new)
            after, changes = picture(workspace.path), workspace.changes()
            workspace.restore(workspace.opened)
            assert picture(workspace.path) == before
        assert bool(changes) == (before != after)
        if not changes:
            return
        store.keep("run", folder, changes)
        assert store.load("run") == changes
        assert store.apply("run", force=True) == changes.paths
        assert picture(folder) == after
        assert store.undo("run") == changes.paths
        assert picture(folder) == before

        try:
            store.apply("run", random.sample(changes.paths, len(changes) // 2 or 1), force=True)
        except Conflict:  # it needs a change that was not chosen
            assert picture(folder) == before
        if store.applied("run") != changes.paths:
            store.apply("run", force=True)
        assert picture(folder) == after
        store.undo("run")
        assert picture(folder) == before


def test_apply_by_file(store, keep, folder):
    keep()
    assert store.apply("run", ["new/c.txt"]) == store.applied("run") == ["new/c.txt"]
    assert (folder / "a.txt").read_text() == "one\n"
    assert store.apply("run") == ["a.txt", "src/b.py"]


@pytest.mark.parametrize("path", ["a.txt", "src/b.py", "new/c.txt", "new"])
def test_the_users_own_edit_stops_apply(store, keep, folder, path):
    keep()
    before = picture(fill(folder, {path: "mine\n"}))
    with pytest.raises(Conflict, match=path):
        store.apply("run")
    assert picture(folder) == before


def test_the_users_own_edit_stops_undo(store, keep, folder):
    keep()
    store.apply("run")
    before = picture(fill(folder, {"a.txt": "mine\n"}))
    with pytest.raises(Conflict):
        store.undo("run")
    assert picture(folder) == before


@needs_posix
def test_the_users_new_files_and_modes_survive(store, keep, folder):
    keep()
    (folder / "a.txt").chmod(0o600)
    store.apply("run")
    fill(folder, {"new/mine.txt": "mine"})
    store.undo("run")
    assert picture(folder)["a.txt"] == (0o600, b"one\n")
    assert list(picture(folder / "new")) == ["mine.txt"]


def test_a_folder_that_only_looked_empty_stays_and_counts_as_applied(store, folder, open_copy):
    before = picture(fill(folder, {"old/__pycache__/x.pyc": ""}))
    workspace = open_copy()
    (workspace.path / "old").rmdir()
    store.keep("run", folder, workspace.changes())
    assert store.apply("run") == store.applied("run") == ["old"]
    store.undo("run")
    assert picture(folder) == before


def test_a_file_in_a_folders_place_can_be_applied_after_the_folders_files(store, folder, open_copy):
    workspace = open_copy()
    shutil.rmtree(workspace.path / "src")
    fill(workspace.path, {"src": "now a file"})
    store.keep("run", folder, workspace.changes())
    assert store.apply("run", ["src/b.py"]) == store.applied("run") == ["src/b.py"]
    assert store.apply("run") == ["src"]
    assert picture(folder) == picture(workspace.path)


def test_undo_leaves_alone_what_the_user_had_done_already(store, keep, folder):
    keep()
    fill(folder, {"a.txt": EDITS["a.txt"]})
    store.apply("run")
    fill(folder, {"a.txt": "mine\n"})
    store.undo("run")
    assert picture(folder).keys() == {"a.txt", "src", "src/b.py"}
    assert (folder / "a.txt").read_text() == "mine\n"


def test_a_hunk_that_the_user_had_typed_already_can_be_undone(store, keep, folder):
    middle = "".join(f"{number}\n" for number in range(20))
    before = picture(fill(folder, {"a.txt": f"a\n{middle}z\n"}))
    keep({"a.txt": f"A\n{middle}Z\n"})
    fill(folder, {"a.txt": f"A\n{middle}z\n"})
    store.apply("run", hunks={"a.txt": [0]})
    store.apply("run")
    store.undo("run")
    assert picture(folder) == before


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a folder's group needs no mark")
@needs_posix
def test_a_new_folder_stays_with_the_group_that_shares_the_project(store, keep, folder):
    folder.chmod(0o2775)
    keep()
    store.apply("run")
    assert (folder / "new").stat().st_mode & 0o7777 == 0o2775


def test_a_moved_file_keeps_its_date(store, folder, open_copy):
    os.utime(folder / "a.txt", (10**9, 10**9))
    workspace = open_copy()
    (workspace.path / "a.txt").rename(workspace.path / "moved.txt")
    store.keep("run", folder, workspace.changes())
    store.apply("run")
    assert (folder / "moved.txt").stat().st_mtime == 10**9
    store.undo("run")
    assert (folder / "a.txt").stat().st_mtime == 10**9


def test_a_rename_that_only_changes_case(store, folder, open_copy):
    before, workspace = picture(folder), open_copy()
    (workspace.path / "a.txt").rename(workspace.path / "A.txt")
    (workspace.path / "src").rename(workspace.path / "Src")
    if "A.txt" not in picture(workspace.path):
        pytest.skip("This system ignores such a rename, as Wine 8 does.")
    store.keep("run", folder, workspace.changes())
    store.apply("run")
    assert picture(folder) == picture(workspace.path)
    store.undo("run")
    assert picture(folder) == before


def test_python_is_not_left_with_the_old_code_compiled(store, keep, folder):
    compiled = Path(py_compile.compile(str(folder / "src" / "b.py")))
    keep({"src/b.py": "x = 2\n"})
    store.apply("run")
    assert not compiled.exists()


@needs_posix
def test_a_folder_swapped_for_a_link_is_not_written_through(store, keep, folder, tmp_path):
    keep({"src/new.py": "y = 1\n"})
    outside = (folder / "src").rename(tmp_path / "outside")
    (folder / "src").symlink_to(outside)
    with pytest.raises(Conflict):
        store.apply("run")
    assert list(picture(outside)) == ["b.py"]


@pytest.mark.parametrize("links", [[("out", "../x")], [("here", "."), ("out", "here/..")]])
@needs_posix
def test_a_link_that_leads_outside_is_refused(store, keep, folder, links):
    before = picture(folder)
    keep(links=links)
    with pytest.raises(InputError, match="outside"):
        store.apply("run")
    assert picture(folder) == before


@pytest.mark.parametrize("path", ["../x", "src/../../x", ".git/config", ".GIT/config"])
def test_odd_paths_are_refused(store, folder, path):
    store.keep("run", folder, ChangeSet([FileChange(path, None, b"x")]))
    with pytest.raises(InputError, match="does not write"):
        store.apply("run")


def test_requests_that_make_no_sense(store, keep, folder):
    keep()
    for request in (
        lambda: store.undo("run"),
        lambda: store.apply("run", ["other.txt"]),
        lambda: store.apply("unknown"),
        lambda: store.delete("../changes"),
    ):
        with pytest.raises(InputError):
            request()
    store.apply("run")
    with pytest.raises(InputError, match="nothing to apply"):
        store.apply("run")
    shutil.rmtree(folder)
    with pytest.raises(InputError, match="does not exist"):
        store.undo("run")


def test_a_full_disk_leaves_the_folder_as_it_was(store, keep, folder, monkeypatch):
    before, after, write = picture(folder), keep(), transaction._make_folder

    def fail_on_the_last(path, *arguments):
        if path.name == "new":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, *arguments)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space"):
        patch.setattr(transaction, "_make_folder", fail_on_the_last)
        store.apply("run")
    assert picture(folder) == before
    store.apply("run")
    assert picture(folder) == after


CRASH = """
import os, sys
from pathlib import Path
from thrice.workspace import ChangeStore

root, action, left = sys.argv[1], sys.argv[2], int(sys.argv[3])

def die_at_a_write(event, arguments):
    global left
    deletes = event == "os.remove" and ".thrice-" not in arguments[0]
    if deletes or event in ("os.rename", "os.rmdir"):
        left -= 1
        if left < 0:
            os._exit(9)

sys.addaudithook(die_at_a_write)
getattr(ChangeStore(Path(root)), action)("run")
"""


def test_a_crash_at_any_write_is_rolled_back(store, keep, folder, home):
    states = [picture(folder), keep()]
    for action, start, end in (("apply", *states), ("undo", *states[::-1])):
        crashes = 0
        while picture(folder) == start:
            arguments = [home / "changes", action, str(crashes)]
            crashed = subprocess.run([sys.executable, "-c", CRASH, *arguments]).returncode
            assert crashed in (0, 9)
            store.recover()
            crashes += 1
            assert bool(store.applied("run")) == (picture(folder) == states[1])
        assert picture(folder) == end
        assert crashes > 5


def test_damaged_or_newer_records_are_refused_unharmed(store, keep, folder, home):
    keep()
    archive, before = home / "changes" / "run" / "changes.zip", picture(folder)
    archive.write_bytes(archive.read_bytes().replace(b"three\n", b"thre3\n"))
    with pytest.raises(StorageError, match="damaged"):
        store.apply("run")
    with zipfile.ZipFile(archive, "w") as newer:
        newer.writestr("manifest.json", json.dumps({"version": 3}))
    with pytest.raises(StorageError, match="newer"):
        store.apply("run")
    assert picture(folder) == before


def test_undo_data_expires_and_pending_changes_do_not(store, keep, home, monkeypatch):
    keep(run_id="pending")
    for age, run_id in ((2, "old"), (0, "recent")):
        keep({f"{run_id}.txt": "x"}, run_id=run_id)
        store.apply(run_id)
        stamp = home / "changes" / run_id / "applied.json"
        os.utime(stamp, (0, stamp.stat().st_mtime - age * 86_400))
    monkeypatch.setattr(store_module, "UNDO_DAYS", 1)
    keep(run_id="next")
    assert store.undo("recent") == ["recent.txt"]
    assert len(store.load("pending")) == 3
    with pytest.raises(InputError, match="expired"):
        store.undo("old")
