import errno
import itertools
import json
import os
import random
import shutil
import zipfile
from contextlib import suppress

import pytest

from tests.folders import fill, picture
from thrice.errors import ChangedInput, Conflict, InputError, ReadOnlyFile
from thrice.workspace import transaction
from thrice.workspace.path_entries import digest_of

SITE = {
    "site/index.html": "home",
    "site/css/main.css": "body",
    "site/css/__pycache__/x": "cache",
    "site/empty/": None,
    "site/.env": "key",
    "site/.git/HEAD": "main",
}


@pytest.fixture
def keep(store, folder, open_copy):
    def keep(*moves, files=SITE, **written):
        workspace = open_copy(fill(folder, files))
        for old, new in moves:
            workspace.move(old, new)
        for path, content in written.items():
            workspace.write(path, content)
        store.keep("run", folder, workspace.changes())
        return store.load("run")

    return keep


@pytest.mark.parametrize("target", ["archive/site", "old site"])
def test_a_folder_is_renamed_with_all_that_it_holds(keep, store, folder, target):
    changes = keep(("site", target))
    before, site, inode = picture(folder), picture(folder / "site"), (folder / "site").stat().st_ino
    assert (changes.shown_moves, changes.edits, changes.lost) == ([("site/", f"{target}/")], [], [])
    store.apply("run")
    assert (picture(folder / target), (folder / target).stat().st_ino) == (site, inode)
    assert not (folder / "site").exists()
    store.undo("run")
    assert (picture(folder), (folder / "site").stat().st_ino) == (before, inode)


def test_a_folder_moved_bit_by_bit_leaves_nothing_behind(keep, store, folder):
    keep(("site", "archive/site"))
    before, site = picture(folder), picture(folder / "site")
    store.apply("run", ["site/css"])
    assert (folder / "site/.git").exists()
    store.apply("run")
    assert picture(folder / "archive/site") == site
    assert not (folder / "site").exists()
    store.undo("run", ["archive/site/index.html"])
    assert list(picture(folder / "site")) == ["index.html"]
    store.undo("run")
    assert picture(folder) == before


def test_a_file_edited_on_its_way_is_no_loss(keep, store, folder):
    assert keep(("site", "web"), **{"web/index.html": b"start"}).lost == []
    before = picture(folder)
    store.apply("run")
    assert (folder / "web/.git/HEAD").exists()
    assert (folder / "web/index.html").read_text() == "start"
    store.undo("run")
    assert picture(folder) == before


@pytest.mark.parametrize("named", ["a.txt", "texts/a.txt", "texts"])
def test_either_end_of_a_move_stands_for_both(keep, store, folder, named):
    keep(("a.txt", "texts/a.txt"), ("src/b.py", "b.py"), files={})
    before = picture(folder)
    assert store.apply("run", [named]) == ["a.txt", "texts/a.txt"]
    assert picture(folder).keys() == {"texts", "texts/a.txt", "src", "src/b.py"}
    assert store.undo("run", [named]) == ["a.txt", "texts/a.txt"]
    assert picture(folder) == before


def test_a_move_needs_no_space_and_keeps_hard_links(keep, store, folder, tmp_path, monkeypatch):
    os.link(folder / "a.txt", tmp_path / "other name")
    keep(("a.txt", "moved.txt"))

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(transaction, "_stage", full)
    store.apply("run")
    assert (folder / "moved.txt").samefile(tmp_path / "other name")


def test_a_crash_at_any_rename_is_rolled_back(all_large, store, folder, open_copy, monkeypatch):
    workspace = open_copy(fill(folder, SITE | {"one": "1", "two": "22"}))
    for move in [("site", "archive/site"), ("one", "x"), ("two", "one"), ("x", "two")]:
        workspace.move(*move)
    workspace.delete("a.txt")
    workspace.write("archive/site/index.html", b"start")
    store.keep("run", folder, workspace.changes())
    rename = transaction._rename

    def crashes(action, renames):
        def rename_or_die(*paths):
            if next(counter) == renames:
                raise SystemExit
            rename(*paths)

        counter = itertools.count()
        with monkeypatch.context() as patch, suppress(SystemExit):
            patch.setattr(transaction, "_rename", rename_or_die)
            patch.setattr("thrice.workspace.store._roll_back", lambda _: False)
            action("run")
        return store.recover() == ["run"]

    first = picture(folder)
    for action in (store.apply, store.undo):
        before, renames = picture(folder), 0
        while crashes(action, renames):
            assert picture(folder) == before
            renames += 1
        assert renames > 6
    assert picture(folder) == first


def test_a_half_finished_apply_of_version_1_is_rolled_back(store, folder, home):
    before, contents = picture(folder), {digest_of(each): each for each in (b"one\n", b"two\n")}
    one, two = ([(folder / "a.txt").stat().st_mode, digest, None] for digest in contents)
    steps = {"a.txt": [one, None], "moved.txt": [None, one], "new.txt": [None, two]}
    intent = {"version": 1, "steps": steps, "applied": {}, "hunks": {}}
    record = fill(home / "changes/run", {"unfinished.json": json.dumps(intent)})
    with zipfile.ZipFile(record / "changes.zip", "w") as archive:
        manifest = {"version": 1, "folder": str(folder), "steps": steps, "vacated": []}
        for name, content in {"manifest.json": json.dumps(manifest), **contents}.items():
            archive.writestr(name, content)
    fill(folder, {"a.txt": None, "new.txt": "two\n"})
    assert (store.recover(), picture(folder)) == (["run"], before)
    assert store.apply("run", ["a.txt"]) == ["a.txt", "moved.txt"]


def test_a_move_onto_a_taken_name_is_refused(open_copy):
    with pytest.raises(InputError, match="exists"):
        open_copy().move("a.txt", "src/b.py")


def test_a_move_of_a_file_that_is_gone_is_a_conflict(keep, store, folder):
    keep(("a.txt", "moved.txt"))
    (folder / "a.txt").unlink()
    with pytest.raises(Conflict):
        store.apply("run")


def test_a_read_only_file_is_moved_but_not_replaced_unasked(keep, store, folder):
    for name in ("a.txt", "src/b.py"):
        (folder / name).chmod(0o444)
    keep(("src/b.py", "b.py"), **{"a.txt": b"two"})
    with pytest.raises(ReadOnlyFile, match=r"a\.txt"):
        store.apply("run")
    store.apply("run", ["b.py"])
    store.apply("run", force=True)
    assert picture(folder)["a.txt"] == (0o444, b"two")


def test_a_changed_input_stops_apply(confined, store, folder, open_copy, stop):
    workspace = open_copy()
    confined.run_python(
        "open('size', 'w').write(str(len(open('a.txt').read())))", workspace, stop, 30
    )
    store.keep("run", folder, workspace.changes().changed(inputs=workspace.inputs()))
    fill(folder, {"a.txt": "two\n", "src/b.py": "not an input"})
    with pytest.raises(ChangedInput, match=r"from a\.txt,"):
        store.apply("run")
    fill(folder, {"a.txt": "one\n"})
    assert store.apply("run") == ["size"]


HARD_SEEDS = [402]  # a folder with only a history in it, inside one that moves bit by bit
NAMES = ["a", "b", "c.txt", "d e", "文"]


def random_path(chance):
    return "/".join(chance.choices(NAMES, k=chance.choice([1, 2, 2, 3])))


def contents_of(folder):
    return {path: seen[1] for path, seen in picture(folder).items() if isinstance(seen, tuple)}


def random_step(chance, workspace, number):
    """What a careless script would do."""
    copy = workspace.path
    there = sorted(picture(copy)) or ["a"]
    source, other = chance.choice(there), chance.choice([random_path(chance), chance.choice(there)])
    action = chance.choice(["write", "move", "move", "move", "copy", "delete"])
    with suppress(OSError, InputError):
        if action == "write":
            workspace.write(other, f"written {number}".encode())
            return
        if action == "delete":
            shutil.rmtree(copy / source) if (copy / source).is_dir() else (copy / source).unlink()
            return
        (copy / other).parent.mkdir(parents=True, exist_ok=True)
        if action == "move":
            (copy / source).replace(copy / other)
        elif (content := workspace.read(source)) is not None:
            workspace.write(other, content)


@pytest.mark.parametrize("are_large", [False, True])
def test_any_part_of_any_script_loses_only_what_the_diff_lists_and_is_undone(
    tmp_path, open_copy, store, request, monkeypatch, are_large
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    if are_large:
        request.getfixturevalue("all_large")
    for seed in sorted({*range(int(os.environ.get("THRICE_TEST_SEEDS", "40"))), *HARD_SEEDS}):
        chance, folder, run = random.Random(seed), fill(tmp_path / str(seed), {}), f"run{seed}"
        for number in range(12):
            path = random_path(chance) + chance.choice(["", "", "", "", "/.git/HEAD", "/.env"])
            with suppress(OSError):
                fill(folder, {path: f"file {min(number, 9)}"})
        before, old = picture(folder), contents_of(folder)
        with open_copy(folder) as workspace:
            for number in range(chance.randint(1, 6)):
                random_step(chance, workspace, number)
            changes = workspace.changes()
            if not changes:
                continue
            store.keep(run, folder, changes)
            tried = {path: workspace.read(path) for path in workspace.files()}
        assert store.load(run).lost == changes.lost, seed
        # The diff shows an edit as such.
        shown = [c.path for c in changes.edits if c.kind == "modified"]
        lost = {old[path] for path in [*(loss.path for loss in changes.lost), *shown]}
        lost |= {old[path] for path in old if is_edit(changes, path)}
        for _ in range(4):
            act, chosen = chance.choice([store.apply, store.apply, store.undo]), changes.paths
            was = picture(folder)
            try:
                act(run, chance.sample(chosen, chance.randint(1, len(chosen))))
            except (Conflict, InputError):  # it needs a change that was not chosen, or is done
                assert picture(folder) == was, seed
            gone = set(old.values()) - set(contents_of(folder).values())
            assert gone <= lost, seed
        if store.applied(run) != changes.paths:
            with suppress(Conflict):  # a folder that holds a history does not give way to a file
                store.apply(run)
        if store.applied(run) == changes.paths:
            now = {p: c for p, c in contents_of(folder).items() if ".git/" not in p}
            assert now == tried, seed
        if store.is_applied(run):
            store.undo(run)
        assert picture(folder) == before, seed


def is_edit(changes, path):
    """Of a file in a moved folder."""
    return path not in changes.deleted and path in [change.path for change in changes.edits]
