import json
import os
import random
import sqlite3
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from tests.fixtures import stored
from tests.folders import fill, picture
from tests.runs import RIGHT, STORED_BUG
from thrice import Thrice
from thrice.cli import main
from thrice.errors import InputError, StorageError
from thrice.upkeep import backups, restoring


def texts(thrice):
    return {entry.text for entry in thrice.memory.entries()}


def data_in(home):
    return {name: seen for name, seen in picture(home).items() if "locks" not in name}


@pytest.fixture
def backup(open_thrice, tmp_path):
    """Made in another data folder. The test's own has a memory too."""
    with open_thrice() as own, open_thrice(tmp_path / "other") as other:
        own.memorize("Only here.")
        other.memorize("Only in the backup.")
        return other.backup(tmp_path / "backup.zip").file


def test_everything_comes_back_in_another_data_folder(open_thrice, tmp_path, home):
    contents = stored.unpack(stored.FORMATS[-1], tmp_path)
    made = open_thrice(tmp_path / "data").backup(tmp_path)
    assert (made.memories, made.runs) == (len(contents["entries"]), len(contents["runs"]))
    assert os.name == "nt" or made.file.stat().st_mode & 0o077 == 0
    assert Thrice.restore(made.file).set_aside is None
    thrice = open_thrice()
    assert not stored.missing_from(stored.contents_of(thrice), contents)
    assert "2202" in thrice.recall("ssh port")[0].text
    thrice.undo(next(run.id for run in thrice.runs() if run.changes == "applied"))
    assert (tmp_path / "project" / "shapes.py").read_text() == STORED_BUG


def test_what_was_there_is_kept_as_a_data_folder(backup, open_thrice):
    first, second = Thrice.restore(backup), Thrice.restore(backup)
    assert first.set_aside != second.set_aside
    assert texts(open_thrice()) == {"Only in the backup."}
    assert texts(open_thrice(first.set_aside)) == {"Only here."}


def test_keys_stay_behind_and_plugins_do_not_start_by_themselves(open_thrice, home, tmp_path):
    fill(home, {".env": "KEY=private", "plugins/mine.py": "x = 1\n"})
    with open_thrice() as thrice:
        made = thrice.backup(tmp_path)
    assert made.left_out == (".env",)
    assert ".env" not in zipfile.ZipFile(made.file).namelist()
    restored = Thrice.restore(made.file, tmp_path / "new")
    assert (restored.plugins / "mine.py").exists()
    assert not (tmp_path / "new" / "plugins").exists()
    Thrice.restore(made.file)
    assert (home / ".env").exists() and (home / "plugins" / "mine.py").exists()


@pytest.mark.parametrize(
    "name", ["unfinished.json", "Unfinished.json", *["a:b.txt", "a\\b.txt"] * (os.name != "nt")]
)
def test_whatever_a_plugins_file_is_called_it_comes_back(open_thrice, home, tmp_path, name):
    fill(home, {f"plugins/data/{name}": "kept"})
    restored = Thrice.restore(open_thrice().backup(tmp_path).file, tmp_path / "new")
    assert (restored.plugins / "data" / name).read_text() == "kept"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_explained(open_thrice, home, tmp_path):
    fill(home, {"plugins/caf\udce9.txt": ""})
    with pytest.raises(InputError, match="Rename"):
        open_thrice().backup(tmp_path)


def test_a_backup_of_a_busy_folder_is_consistent(open_thrice, edit, project, tmp_path):
    thrice, other, done, written = open_thrice(), open_thrice(), threading.Event(), []
    run_id = edit(thrice).run_id

    def keep_busy():
        while not done.wait(0.01):
            written.append(other.memorize(f"Parcel {len(written)} arrived.").entry.text)
            (other.undo if len(written) % 2 == 0 else other.apply)(run_id)

    worker = threading.Thread(target=keep_busy)
    worker.start()
    made = []
    while len(written) < 6 and worker.is_alive():
        made.append((set(written), thrice.backup(tmp_path / f"{len(made)}.zip").file))
    done.set()
    worker.join()
    assert len(written) >= 6
    for acknowledged, file in made[-4:]:
        Thrice.restore(file, file.with_suffix(""))
        restored = open_thrice(file.with_suffix(""))
        assert acknowledged <= texts(restored)
        assert not restored.notices  # the journal and the stored changes agree


def test_a_folder_in_use_is_not_restored(backup, open_thrice):
    thrice = open_thrice()
    with pytest.raises(StorageError, match="Close"):
        Thrice.restore(backup)
    assert texts(thrice) == {"Only here."}


def repacked(file, changes, version=1):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    del members[backups.MANIFEST]
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(backups.MANIFEST, json.dumps({"version": version, "files": [*members]}))
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)


def newer_journal():
    connection = sqlite3.connect(":memory:")
    connection.execute("PRAGMA user_version = 99")
    return connection.serialize()


SPOILERS = {
    "missing": Path.unlink,
    "no archive": lambda file: file.write_text("Dear diary"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-200]),
    "another archive": lambda file: zipfile.ZipFile(file, "w").close(),
    "newer": lambda file: repacked(file, {}, version=99),
    "newer journal": lambda file: repacked(file, {"journal.sqlite3": newer_journal()}),
    "bad journal": lambda file: repacked(file, {"journal.sqlite3": b"x" * 9000}),
    "empty journal": lambda file: repacked(file, {"journal.sqlite3": b""}),
    "bad settings": lambda file: repacked(file, {"settings.json": b"{"}),
    "a file is gone": lambda file: repacked(file, {"changes/a/changes.zip": None}),
    "leads outside": lambda file: repacked(file, {"changes/../../../out": b"x"}),
    "starts a server": lambda file: repacked(file, {"mcp.json": b"{}"}),
    "writes to a project": lambda file: repacked(file, {"changes/a/unfinished.json": b"{}"}),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_archive_changes_nothing(backup, home, how):
    SPOILERS[how](backup)
    before = data_in(home)
    with pytest.raises(InputError) as refusal:
        Thrice.restore(backup)
    assert refusal.value.remedy
    assert data_in(home) == before
    assert not (home.parent / "out").exists()


def test_a_flipped_bit_is_refused_or_harmless(backup, tmp_path, open_thrice):
    content, chance, refused = backup.read_bytes(), random.Random(1), 0
    for trial in range(60):
        spoiled = bytearray(content)
        spoiled[-chance.randint(1, 400 if trial % 2 else len(content))] ^= 1 << chance.randrange(8)
        backup.write_bytes(spoiled)
        try:
            Thrice.restore(backup, tmp_path / str(trial))
            assert texts(open_thrice(tmp_path / str(trial))) == {"Only in the backup."}
        except (InputError, StorageError):
            refused += 1
    assert refused > 30


def test_an_archive_larger_than_the_disk_is_not_unpacked(backup, monkeypatch, home):
    usage = restoring.shutil.disk_usage(home)._replace(free=1000)
    monkeypatch.setattr(restoring.shutil, "disk_usage", lambda _: usage)
    with pytest.raises(StorageError, match="Free some space"):
        Thrice.restore(backup)


class Crash(BaseException):
    pass


@pytest.mark.parametrize("renames", range(4))
def test_a_restore_that_is_cut_short_is_completed(backup, open_thrice, home, monkeypatch, renames):
    fill(home, {"settings.json": "{}", "window.json": "{}", "changes/": None})
    rename, left = Path.rename, iter(range(renames, -1, -1))

    def rename_or_crash(path, target):
        if not next(left):
            raise Crash
        rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(Path, "rename", rename_or_crash)
        Thrice.restore(backup)
    thrice = open_thrice()
    assert "completed" in thrice.notices[0]
    assert texts(thrice) == {"Only in the backup."}
    assert texts(open_thrice(next((home / "set-aside").iterdir()))) == {"Only here."}


def test_a_backup_replaces_no_file_unasked(open_thrice, home, tmp_path):
    thrice, mine = open_thrice(), fill(tmp_path, {"mine.zip": "mine"}) / "mine.zip"
    with pytest.raises(InputError, match="exists"):
        thrice.backup(mine)
    with pytest.raises(InputError, match="part of the data"):
        thrice.backup(home / "journal.sqlite3", overwrite=True)
    with pytest.raises(StorageError, match="another place"):
        thrice.backup(tmp_path / "absent" / "backup.zip")
    assert mine.read_text() == "mine"
    assert zipfile.is_zipfile(thrice.backup(mine, overwrite=True).file)


def test_the_commands(open_thrice, edit, project, tmp_path, capsys):
    def command(*words):
        with pytest.raises(SystemExit, match="0"):
            main([*map(str, words)])
        return capsys.readouterr().out

    with open_thrice() as thrice:
        run_id = edit(thrice).run_id
    assert json.loads(command("backup", tmp_path / "all.zip", "--json"))["runs"] == 1
    command("runs", "delete", run_id)
    assert "1 runs" in command("restore", tmp_path / "all.zip")
    assert "@@  shapes.py:0\n" in command("diff", run_id)
    command("apply", run_id, "--hunk", "shapes.py:0")
    assert (project / "shapes.py").read_text() == RIGHT
    assert json.loads(command("diff", run_id, "--json"))[0]["hunks"][0]["applied"]
