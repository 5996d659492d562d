"""A journal that the disk has damaged."""

import random
import shutil

import pytest

from tests.fake_embedder import FakeEmbedder
from thrice import Thrice
from thrice.errors import StorageError
from thrice.journal import database

PAGE = 4096
NOTES = [f"Crate {n} is on shelf {n * 7} of the north store." for n in range(400)]
NOTES.append("A long note about the harbour. " * 200)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with Thrice(folder, embedder=FakeEmbedder()) as thrice:
        thrice.memorize(NOTES)
    return (folder / "journal.sqlite3").read_bytes()


def page_of(content, text):
    return content.index(text.encode()) // PAGE * PAGE


def overwritten(content, start, length):
    return content[:start] + random.Random(start).randbytes(length) + content[start + length :]


DAMAGE = {
    "header": (lambda content: overwritten(content, 0, 100), 401),
    "first page": (lambda content: overwritten(content, 0, PAGE), 401),
    "first pages": (lambda content: overwritten(content, 0, 30 * PAGE), 401),
    "page of notes": (lambda content: overwritten(content, page_of(content, NOTES[99]), PAGE), 375),
    "cut short": (lambda content: content[: page_of(content, NOTES[300]) + 1000], 275),
    "all of it": (lambda content: overwritten(content, 0, len(content)), 0),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_it_is_set_aside_and_what_can_be_read_is_saved(sound, home, open_thrice, how):
    spoil, at_least = DAMAGE[how]
    (home / "journal.sqlite3").write_bytes(damaged := spoil(sound))
    with open_thrice() as thrice:
        saved = {entry.text for entry in thrice.memory.entries()}
        assert saved <= set(NOTES)
        assert len(saved) >= at_least
        (aside,) = home.glob("set-aside/*/journal.sqlite3")
        assert aside.read_bytes() == damaged
        assert f"{aside.parent}. Thrice saved {len(saved)} memories" in thrice.notices[0]
        thrice.memorize("The ferry leaves at nine.")
        assert "nine" in thrice.recall("ferry")[0].text
    assert not open_thrice().notices


def test_runs_and_their_undo_data_outlast_it(open_thrice, home, edit):
    with open_thrice() as thrice:
        run_id = edit(thrice, yes=True).run_id
        events = thrice.events(run_id)
    journal = home / "journal.sqlite3"
    for _ in range(2):
        journal.write_bytes(overwritten(journal.read_bytes(), 0, 100))
        open_thrice().close()
    assert len(list(home.glob("set-aside/*/journal.sqlite3"))) == 2
    thrice = open_thrice()
    assert thrice.events(run_id) == events
    assert thrice.undo(run_id).files == ("shapes.py",)


def test_damage_that_shows_later_stops_all_writing(sound, home, open_thrice, monkeypatch):
    monkeypatch.setattr(database, "_CHECKED_AT_OPENING", 0)
    (home / "journal.sqlite3").write_bytes(DAMAGE["page of notes"][0](sound))
    with open_thrice() as thrice:
        with pytest.raises(StorageError, match=r"damaged.*Start Thrice again"):
            thrice.memory.entries()
        (refused,) = thrice.memorize(["The ferry leaves at nine."])
        assert (refused.outcome, "damaged" in refused.reason) == ("failed", True)
        with pytest.raises(StorageError, match="Close every"):
            open_thrice()
    assert len(open_thrice().memory.entries()) >= 375


@pytest.mark.parametrize("loss", ["deleted", "emptied"])
def test_a_lost_journal_is_not_passed_over_in_silence(home, open_thrice, loss):
    with open_thrice() as thrice:
        thrice.memorize("The ferry leaves at nine.")
        thrice.recall("ferry")
    journal = home / "journal.sqlite3"
    journal.unlink() if loss == "deleted" else journal.write_bytes(b"")
    shutil.rmtree(home / "journal-backups")
    assert "Restore a backup" in open_thrice().notices[0]
    assert not open_thrice().notices


def test_a_data_folder_that_vanishes_acknowledges_no_write(home, open_thrice):
    thrice = open_thrice()
    shutil.rmtree(home)
    (refused,) = thrice.memorize(["The ferry leaves at nine."])
    assert (refused.outcome, "moved or deleted" in refused.reason) == ("failed", True)
    assert open_thrice().memorize("The ferry leaves at nine.").outcome == "stored"


@pytest.mark.parametrize(
    "spoiling",
    [
        "UPDATE plans SET body = '?' || body",
        "UPDATE agents SET body = '?' || body",
        "UPDATE run_measures SET body = '?' || body",
        "UPDATE runs SET mode = 'd0' WHERE goal = 'Mend shapes.py'",
    ],
)
def test_a_spoiled_row_is_left_out_and_the_rest_works(open_thrice, edit, spoiling):
    with open_thrice() as thrice:
        edit(thrice, goal="Mend shapes.py")
        run_id, entry = edit(thrice).run_id, thrice.memorize("The ferry leaves at nine.").entry
        thrice.plans.save(thrice.plans.new("Move the office"))
        thrice.agents.save({"name": "Clerk"})
        thrice.reflection.score(run_id)
        thrice.journal.database.query(spoiling)
    thrice = open_thrice()
    assert "The journal was damaged" in thrice.notices[0]
    assert thrice.runs()[0].id == run_id
    assert thrice.agents.list() and thrice.reflection.progress()
    assert len(thrice.plans.list()) == ("plans" not in spoiling)
    thrice.forget(entry.id)


def test_a_run_whose_ending_was_lost_can_still_be_undone(open_thrice, home, edit):
    with open_thrice() as thrice:
        run_id = edit(thrice, yes=True).run_id
        thrice.journal.database.query("DELETE FROM events WHERE type = 'run_finished'")
    (home / "journal.sqlite3-damaged").touch()
    thrice = open_thrice()
    assert thrice.undo(run_id).files == ("shapes.py",)
    assert thrice.reflection.score(run_id).run_id == run_id


def test_a_run_with_a_damaged_event_can_still_be_undone(open_thrice, edit):
    run_id = edit(thrice := open_thrice(), yes=True).run_id
    thrice.journal.database.query("UPDATE events SET body = '?' WHERE seq = 2")
    assert thrice.undo(run_id).files == ("shapes.py",)


def test_a_lost_list_of_what_is_applied_is_made_anew(open_thrice, home, edit, project):
    before = (project / "shapes.py").read_bytes()
    run_id = edit(open_thrice(), yes=True).run_id
    (home / "changes" / run_id / "applied.json").unlink()
    thrice = open_thrice()
    assert (thrice.runs()[0].changes, thrice.notices) == ("applied", [])
    thrice.undo(run_id)
    assert (project / "shapes.py").read_bytes() == before


@pytest.mark.parametrize("name", ["changes.zip", "applied.json", "unfinished.json"])
def test_the_remedy_for_damaged_changes_works(open_thrice, home, edit, name):
    run_id = edit(thrice := open_thrice(), yes=True).run_id
    (home / "changes" / run_id / name).write_bytes(b"\xf5")
    with pytest.raises(StorageError, match=f"runs delete {run_id}"):
        thrice.undo(run_id)
    thrice.delete_run(run_id)
    assert not (home / "changes" / run_id).exists()


def test_damaged_changes_are_not_repeated_from_the_cache(open_thrice, home, edit, project):
    edit(thrice := open_thrice())
    first = thrice.run("Fix shapes.py", project, critique=False, memory=False).wait()
    (home / "changes" / first.run_id / "changes.zip").write_bytes(b"")
    again = thrice.run("Fix shapes.py", project, critique=False, memory=False).wait()
    assert (again.changes, again.cached_from) == ("pending", None)


@pytest.mark.parametrize("name", ["changes", "locks", "journal.sqlite3-wal/", "locks/gate/"])
def test_a_file_in_place_of_a_folder_or_the_reverse_is_named(open_thrice, home, name):
    (home / name).mkdir(parents=True) if name.endswith("/") else (home / name).touch()
    with pytest.raises(StorageError, match="should be a") as refusal:
        open_thrice()
    assert str(home / name) in refusal.value.cause


def test_a_damaged_plan_of_a_restore_is_explained(open_thrice, home):
    (home / ".thrice-incoming").mkdir()
    (home / ".thrice-incoming" / "swap.json").write_bytes(b"\xf5")
    with pytest.raises(StorageError, match="restore a backup"):
        open_thrice()


@pytest.mark.parametrize("kind", ["plans", "agents"])
def test_a_plan_or_an_agent_with_a_spoiled_key_can_be_deleted(open_thrice, kind):
    thrice = open_thrice()
    plan = thrice.plans.save(thrice.plans.new("Move the office"))
    thrice.agents.save({"name": "Clerk"})
    thrice.journal.database.query(f"UPDATE {kind} SET body = replace(body, 'version', 'versiom')")
    shelf = getattr(thrice, kind)
    with pytest.raises(StorageError, match=f"{kind} delete"):
        shelf.list()
    shelf.delete(plan.id if kind == "plans" else "clerk")
    assert not thrice.journal.database.query(f"SELECT 1 FROM {kind}")


def test_a_spoiled_key_in_its_own_records_does_not_stop_reflection(open_thrice, edit):
    run_id = edit(thrice := open_thrice()).run_id
    thrice.reflection.reflect()
    query = thrice.journal.database.query
    query("UPDATE reflection_passes SET body = json_remove(body, '$.version', '$.trigger')")
    query("UPDATE run_measures SET reflected = 0, body = json_remove(body, '$.status')")
    done = thrice.reflection.reflect()
    assert not done.problem
    assert [each.id for each in thrice.reflection.passes()] == [done.id]
    assert thrice.reflection.score(run_id).run_id == run_id
