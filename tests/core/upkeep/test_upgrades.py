"""What an upgrade from format 2 mends beyond the tables."""

import io
import shutil
import zipfile
from datetime import timedelta

from tests.folders import fill, picture
from tests.runs import CHECK, RIGHT
from thrice.memory import SHARED, NewEntry, Selection
from thrice.upkeep.purging import purge_copies
from thrice.workspace import ChangeSet, ChangeStore, FileChange


def upgraded(thrice, open_thrice, step):
    thrice.journal.database.query("INSERT INTO upgrade_steps VALUES (?)", [step])
    thrice.close()
    return open_thrice()


def retired_after(thrice, seconds, older, newer):
    thrice.memory.supersede(older.id, newer.id)
    thrice.journal.database.query(
        "UPDATE entry_history SET at = ? WHERE entry_id = ?",
        [(newer.created_at + timedelta(seconds=seconds)).isoformat(), older.id],
    )


def test_what_was_retired_on_a_guess_is_released_and_asked_about(open_thrice):
    thrice = open_thrice()

    def rule(text, namespace=SHARED, **details):
        draft = NewEntry(text=text, details={"when": "Write a letter", **details})
        return thrice.memory.add([draft], namespace, "rule")[0].entry

    facts = ["Anna is allergic to peanuts", "Anna is now allergic to shellfish"]
    guessed, chosen = (
        [each.entry for each in thrice.memorize(pair)]
        for pair in (facts, ["The port is 1", "The port is 2"])
    )
    rules = [rule("Use British spelling"), rule("Mention the French office")]
    shared = rule("Be brief")
    own = rule("Never say 'soon'", "shop", overrides=[shared.id])
    for seconds, pair in ((0.01, guessed), (9, chosen), (9, rules)):
        retired_after(thrice, seconds, *pair)

    thrice = upgraded(thrice, open_thrice, "statements")

    asked = {(each.older.id, each.newer.id) for each in thrice.memory.conflicts()}
    assert asked == {(a.id, b.id) for a, b in (guessed, rules, (shared, own))}
    assert [e.id for e in thrice.memory.entries(Selection(None, ("superseded",)))] == [chosen[0].id]
    assert thrice.memory.get(own.id).details["overrides"] == []
    assert (len(thrice.notices), open_thrice().notices) == (2, [])


def test_stored_secrets_and_ignored_files_are_purged(open_thrice, edit, project, home):
    def stored_inputs():
        [(archive,)] = thrice.journal.database.query("SELECT archive FROM task_inputs")
        return zipfile.ZipFile(io.BytesIO(archive)).namelist()

    thrice = open_thrice()
    fill(project, {"pay.csv": "name,pay\nAnn,9\n"})
    run_id = edit(thrice, RIGHT.replace("h\n", "h  # walrus-Tusk-7731\n"), check=CHECK).run_id
    thrice.reject(run_id)
    assert "folder/pay.csv" in stored_inputs()
    assert "walrus" in str(thrice.events(run_id))
    fill(project, {".env": "DB_PASSWORD=walrus-Tusk-7731\n", ".thriceignore": "pay.csv"})

    thrice = upgraded(thrice, open_thrice, "secrets")

    assert sorted(stored_inputs()) == ["folder/shapes.py", "folder/test_shapes.py"]
    assert thrice.journal.ending(run_id).status == "verified"
    assert "walrus" not in str([seen for name, seen in picture(home).items() if "journal" in name])
    assert (len(thrice.notices), open_thrice().notices) == (1, [])


def holding(folder, word):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).parts[:2] for path in files if word in path.read_bytes()}


def test_stored_changes_keep_only_the_secrets_that_undo_needs(project, home):
    store = ChangeStore(home / "changes")
    hidden = {f"{name}.pem": f"otter {name}" for name in ("rejected", "pending", "applied")}
    before = picture(fill(project, hidden))
    for path, text in hidden.items():
        deletion = ChangeSet([FileChange(path, text.encode(), None)])
        store.keep(path[:-4], project, deletion)
        store.keep_attempt(path[:-4], (0, 1), project, deletion)
    store.mark_settled("rejected")
    store.apply("applied")

    assert list(purge_copies(home)) == []

    assert holding(home, b"otter") == {("changes", "applied")}
    store.apply("pending")
    assert not list(project.glob("[ap]*.pem"))
    store.undo("pending")
    store.undo("applied")
    assert picture(project) == before


def test_what_was_set_aside_is_purged(open_thrice, edit, project, home, tmp_path):
    thrice = open_thrice()
    run_id = edit(thrice, RIGHT.replace("h\n", "h  # walrus-Tusk-7731\n"), check=CHECK).run_id
    thrice.reject(run_id)
    thrice.close()
    shutil.move(home, tmp_path / "earlier")
    fill(home, {"set-aside/broken/journal.sqlite3": "no database"})
    shutil.move(tmp_path / "earlier", home / "set-aside/earlier")
    fill(project, {".env": "DB_PASSWORD=walrus-Tusk-7731\n"})
    assert holding(home, b"walrus")

    [notice] = open_thrice().notices

    assert "broken" in notice
    assert not holding(home, b"walrus")
    assert run_id.encode() in (home / "set-aside/earlier/journal.sqlite3").read_bytes()
    assert open_thrice().notices == []
