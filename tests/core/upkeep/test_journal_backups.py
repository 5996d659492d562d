"""The backups that the journal makes of itself."""

import os
import shutil
import time

import pytest

from thrice.journal import auto_backups
from thrice.upkeep import data_folder

NOTES = [f"Crate {n} is on shelf {n * 7} of the north store." for n in range(200)]
LOSSES = {
    "deleted": lambda journal: journal.unlink(),
    "emptied": lambda journal: journal.write_bytes(b""),
    "halved": lambda journal: os.truncate(journal, journal.stat().st_size // 2),
    "zeroed": lambda journal: journal.write_bytes(bytes(journal.stat().st_size)),
}


def held(home):
    return sorted(home.glob("journal-backups/*"))


def texts(thrice):
    return {entry.text for entry in thrice.memory.entries() if entry.kind == "fact"}


@pytest.mark.parametrize("loss", LOSSES)
def test_memories_and_undo_come_back(open_thrice, home, edit, project, loss):
    before = (project / "shapes.py").read_bytes()
    with open_thrice() as thrice:
        thrice.memorize(NOTES)
        run_id = edit(thrice, yes=True).run_id
        events = thrice.events(run_id)
    LOSSES[loss](home / "journal.sqlite3")
    thrice = open_thrice()
    assert len(thrice.notices) == 1
    assert (texts(thrice), thrice.events(run_id)) == (set(NOTES), events)
    thrice.undo(run_id)
    assert (project / "shapes.py").read_bytes() == before


def test_what_was_applied_after_the_last_backup_can_be_undone(open_thrice, home, edit, project):
    before = (project / "shapes.py").read_bytes()
    open_thrice().close()
    with open_thrice() as thrice:
        run_id = edit(thrice, yes=True).run_id
    held(home)[-1].unlink()
    (home / "journal.sqlite3").unlink()
    thrice = open_thrice()
    assert [run.id for run in thrice.runs()] == [run_id]
    assert thrice.export_run(run_id)
    thrice.undo(run_id)
    assert (project / "shapes.py").read_bytes() == before


def test_what_a_damaged_journal_still_holds_outweighs_the_backup(open_thrice, home):
    with open_thrice() as thrice:
        entry = thrice.memorize(NOTES)[0].entry
    with open_thrice() as thrice:
        thrice.memory.edit(entry.id, "The ferry leaves at nine.")
        thrice.journal.database.query("DROP TRIGGER entry_occasion_changed")
        thrice.journal.database.query("UPDATE entries SET details = '?' WHERE number = 9")
    held(home)[-1].unlink()
    assert texts(open_thrice()) == {"The ferry leaves at nine.", *NOTES[1:]}


def test_a_damaged_backup_gives_way_to_an_older_one(open_thrice, home):
    for note in NOTES[:2]:
        with open_thrice() as thrice:
            thrice.memorize(note)
    LOSSES["halved"](held(home)[-1])
    (home / "journal.sqlite3").unlink()
    assert texts(open_thrice()) == {NOTES[0]}


def test_a_few_generations_stay_and_reading_makes_none(open_thrice, home, monkeypatch):
    start, hour = 20_000 * 86_400 * 10**9, 3600 * 10**9
    for hours in (0, 24, 25, 48, 49, 50, 51):
        monkeypatch.setattr(auto_backups.time, "time_ns", lambda hours=hours: start + hours * hour)
        with open_thrice() as thrice:
            thrice.memorize(NOTES[hours])
    with open_thrice() as thrice:
        thrice.runs()
    assert [(int(path.stem) - start) // hour for path in held(home)] == [24, 48, 50, 51]


def test_forgetting_reaches_them_and_leaves_a_fresh_one(open_thrice, home):
    with open_thrice() as thrice:
        entry = thrice.memorize([NOTES[0], "The safe opens with walrus 7731."])[1].entry
    assert b"walrus" in held(home)[0].read_bytes()
    open_thrice().forget(entry.id)
    (backup,) = held(home)
    assert b"walrus" not in backup.read_bytes()
    assert NOTES[0].encode() in backup.read_bytes()


def test_a_program_that_stays_open_is_backed_up(open_thrice, home, tmp_path, monkeypatch):
    monkeypatch.setattr(data_folder, "_BACKUP_SECONDS", 0.02)
    thrice = open_thrice()
    thrice.memorize(NOTES[0])
    for _ in range(1000):
        time.sleep(0.02)
        with thrice.journal.database.backups.lock:
            if any(NOTES[0].encode() in path.read_bytes() for path in held(home)):
                shutil.copytree(home / "journal-backups", tmp_path / "other" / "journal-backups")
                break
    assert texts(open_thrice(tmp_path / "other")) == {NOTES[0]}


def test_a_restore_sets_the_earlier_journals_backups_aside(open_thrice, home, tmp_path):
    with open_thrice() as thrice:
        made = thrice.backup(tmp_path / "empty.zip")
        thrice.memorize(NOTES[0])
    thrice.restore(made.file, home)
    assert not held(home)
