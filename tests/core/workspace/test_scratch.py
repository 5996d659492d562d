import os
import shutil
import threading

import pytest

from tests.folders import fill, needs_posix, picture
from thrice.errors import FolderTooLarge, InputError, Stopped
from thrice.workspace import Workspace, contents, survey, tracker
from thrice.workspace.path_entries import remove


def finish_deleting():
    for thread in threading.enumerate():
        if thread.name == "thrice-cleanup":
            thread.join()


def test_the_copy_is_separate_and_goes_when_closed(folder, home, stop):
    before = picture(folder)
    with Workspace.open(folder, home / "scratch", stop) as workspace:
        assert picture(workspace.path) == before
        with workspace.resolve("a.txt").open("a") as file:
            file.write("two\n")
    finish_deleting()
    assert picture(folder) == before
    assert picture(home / "scratch") == {}


@needs_posix
def test_history_environments_and_caches_are_not_copied(folder, open_copy):
    names = [".git/HEAD", "any/pyvenv.cfg", "web/node_modules/x.js", "src/__pycache__/b.pyc"]
    fill(folder, dict.fromkeys([*names, "target/CACHEDIR.TAG"], "x"))
    os.mkfifo(folder / "pipe")
    workspace = open_copy()
    assert workspace.files() == ["a.txt", "src/b.py"]
    assert workspace.lent == (".git", "any", "web/node_modules")
    fill(workspace.path, {"new/.git/hooks/pre-commit": "x", "new/kept.txt": "x"})
    assert workspace.changes().paths == ["new/kept.txt"]


def test_a_data_folder_inside_the_folder_is_never_copied_or_changed(folder, stop):
    data = fill(folder / "deep" / "data", {"journal.db": "private"})
    with Workspace.open(folder, data / "scratch", stop) as workspace:
        assert workspace.files() == ["a.txt", "src/b.py"]
        fill(workspace.path, {"deep/data/settings.json": "{}"})
        assert not workspace.changes()
        with pytest.raises(InputError):
            workspace.resolve("deep/data/journal.db")
    with pytest.raises(InputError, match="own data"):
        Workspace.open(data, data / "scratch", stop)


@needs_posix
def test_bad_folders_are_refused_with_the_reason(folder):
    with pytest.raises(InputError, match="does not exist"):
        Workspace.inspect(folder / "nowhere")
    with pytest.raises(InputError, match="not a folder"):
        Workspace.inspect(folder / "a.txt")
    folder.chmod(0o555)
    with pytest.raises(InputError, match="read-only"):
        Workspace.inspect(folder, writable=True)
    assert Workspace.inspect(folder, writable=False) == folder


def test_a_huge_folder_needs_consent(folder, home, stop, monkeypatch):
    monkeypatch.setattr(survey, "MAX_FILES", 2)
    with pytest.raises(FolderTooLarge, match="allow"):
        Workspace.inspect(folder)
    with pytest.raises(FolderTooLarge):
        Workspace.open(folder, home / "scratch", stop)
    with Workspace.open(folder, home / "scratch", stop, allow_large=True) as workspace:
        assert len(workspace.files()) == 2


def test_stop_ends_the_copying(folder, home, stop):
    stop.set()
    with pytest.raises(Stopped):
        Workspace.open(folder, home / "scratch", stop)


def test_abandoned_copies_are_removed_and_live_ones_are_not(open_copy, home):
    live = open_copy()
    abandoned = fill(home / "scratch" / "0123456789ab", {"copy/old.txt": "x"})
    open_copy(None)
    finish_deleting()
    assert not abandoned.exists()
    assert live.files() == ["a.txt", "src/b.py"]


@needs_posix
def test_paths_stay_inside(folder, open_copy, tmp_path):
    (folder / "out").symlink_to(fill(tmp_path / "elsewhere", {"secret": "x"}))
    (folder / "up").symlink_to("..")
    (folder / "loop").symlink_to("loop")
    (folder / "absolute").symlink_to(folder / "src" / "b.py")
    workspace = open_copy()
    for path in [
        "../x",
        "src/../../x",
        "out/secret",
        "up/x",
        "loop",
        str(tmp_path),
        "a\0",
        ".git/x",
    ]:
        with pytest.raises(InputError):
            workspace.resolve(path)
    for path in ["absolute", "./src/../src/b.py", folder / "src" / "b.py"]:
        assert workspace.resolve(path) == workspace.path / "src" / "b.py"
    assert workspace.files() == ["a.txt", "absolute", "src/b.py"]


def test_an_edit_of_the_same_size_within_one_tick_is_seen(open_copy, monkeypatch):
    real_stamp = tracker._stamp
    monkeypatch.setattr(tracker, "_stamp", lambda status: (0, 0, *real_stamp(status)[2:]))
    workspace = open_copy()
    for text in ("two\n", "six\n"):
        snapshot = workspace.snapshot()
        fill(workspace.path, {"a.txt": text})
        assert workspace.changes(snapshot)[0].after == text.encode()


def test_an_edit_that_puts_the_old_date_back_is_seen(open_copy):
    workspace = open_copy()
    status = (workspace.path / "a.txt").stat()
    fill(workspace.path, {"a.txt": "two\n"})
    os.utime(workspace.path / "a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert workspace.changes().paths == ["a.txt"]


@needs_posix
def test_restore_is_exact_even_if_the_user_edits_meanwhile(folder, open_copy):
    fill(folder, {"empty/": None, "large.bin": os.urandom(contents._PACKED_BYTES + 1)})
    workspace = open_copy()
    before, copy = picture(workspace.path), workspace.path
    fill(folder, {"a.txt": "the user's\n", "large.bin": None})
    shutil.rmtree(copy / "src")
    (copy / "empty").rmdir()
    fill(copy, {"src": "now a file", "large.bin": "", "new/deep/": None, "__pycache__/b.pyc": ""})
    (copy / "a.txt").chmod(0)
    (copy / "new").chmod(0)
    os.mkfifo(copy / "pipe")
    workspace.restore(workspace.opened)
    assert picture(copy) == before


@needs_posix
def test_restoring_some_files_does_not_write_through_a_link(open_copy, tmp_path):
    workspace, outside = open_copy(), fill(tmp_path / "outside", {})
    shutil.rmtree(workspace.path / "src")
    (workspace.path / "src").symlink_to(outside)
    fill(workspace.path, {"a.txt": "kept\n"})
    workspace.restore(workspace.opened, only=["src/b.py"])
    assert picture(outside) == {}
    assert workspace.changes().paths == ["a.txt"]


@pytest.mark.skipif(os.name == "nt", reason="With no change time, small files are read again.")
def test_another_attempt_reads_only_what_changed(folder, open_copy, monkeypatch):
    fill(folder, {f"many/{number}.txt": str(number) for number in range(200)})
    workspace = open_copy()
    laid_out_at = max(path.stat().st_ctime_ns for path in workspace.path.rglob("*"))
    while workspace._tracker._now() <= laid_out_at:
        pass
    workspace.snapshot()
    read, add = set(), contents.Contents.add
    monkeypatch.setattr(
        contents.Contents, "add", lambda self, path, *s: read.add(path.name) or add(self, path, *s)
    )
    fill(workspace.path, {"a.txt": "two\n"})
    workspace.restore(workspace.opened)
    assert not workspace.changes()
    assert read == {"a.txt"}


def test_the_fingerprint_follows_the_content_as_opened(folder, open_copy):
    first = open_copy()
    fill(first.path, {"a.txt": "two\n"})
    os.utime(folder / "a.txt", (1, 1))
    assert open_copy().fingerprint() == first.fingerprint()
    fill(folder, {"a.txt": "two\n"})
    assert open_copy().fingerprint() != first.fingerprint()


def bury(folder, depth):
    top = folder / "deep"
    top.mkdir()
    for _ in range(depth - 1):  # from the inside out, since the whole path would be too long
        (folder / "outer").mkdir()
        top.rename(folder / "outer" / "deep")
        (folder / "outer").rename(top)


@needs_posix
def test_nesting_is_bounded(folder, open_copy):
    workspace = open_copy()
    bury(workspace.path, 1500)
    assert [change.path.count("deep") for change in workspace.changes()] == [100]
    workspace.restore(workspace.opened)
    bury(workspace.path, 1500)
    remove(workspace.path / "deep")
    assert not workspace.changes()
    with pytest.raises(InputError, match="too many folders"):
        workspace.resolve("deep/" * 101 + "file")
    bury(folder, 101)
    with pytest.raises(InputError, match="nested over 100"):
        open_copy()
