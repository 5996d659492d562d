import json
import os
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.folders import fill, picture
from tests.responders import replying
from tests.runs import RIGHT, fenced
from thrice import Agent, events
from thrice.errors import InputError, StorageError
from thrice.messages import msg

SECRET = "The door code of the shapes office is QX-4471."


def on_disk(home, text):
    held = picture(home)
    for file in home.rglob("*.zip"):
        with zipfile.ZipFile(file) as archive:
            held[str(file)] = [archive.read(name) for name in archive.namelist()]
    return [name for name, seen in held.items() if text in str(seen)]


def said_everywhere(thrice, run_id, text):
    """Each kind of event and table that tools and steering add."""
    for event in (
        events.InputRequested(
            request_id=1, kind="question", text=text, detail=text, options=[text]
        ),
        events.InputGiven(request_id=1, approved=True, text=text),
        events.MessageAdded(text=text),
        events.StepFinished(goal=1, attempt=1, summary=msg("Read {path}", path=text)),
        events.GoalAmended(goal=1, text=text),
        events.ToolCalled(call_id=1, tool="mail", arguments={"body": {"lines": [text]}}),
        events.ToolReturned(call_id=1, ok=True, text=text),
    ):
        thrice.journal.append(run_id, event)
    thrice.tools.proposals.propose(run_id, "shared", "add", f"Note well: {text}")
    thrice.tools._log.begin(
        run_id, "search", "GET", f"http://127.0.0.1/?q={text.replace(' ', '+')}"
    )
    thrice.journal.database.query(
        "INSERT INTO finished_steps (run_id, key, body) VALUES (?, '', ?)", [run_id, text]
    )


def test_forget_reaches_events_tools_plans_and_pending_changes(open_thrice, home, edit):
    thrice = open_thrice()
    unrelated, quoting = edit(thrice).run_id, edit(thrice, f"{RIGHT.rstrip()}  # {SECRET}").run_id
    said_everywhere(thrice, quoting, SECRET)
    plan = thrice.plans.save(thrice.plans.new(f"Tell Ann. {SECRET}"))
    entry = thrice.memorize(SECRET).entry
    reworded = edit(thrice, f"CODE = 'QX-4471'\n{RIGHT}", "Put the office door code in shapes.py")
    assert entry.id in [source.memory_id for source in reworded.sources]
    assert len(on_disk(home, "QX-4471")) >= 3
    thrice.forget(entry.id)
    assert on_disk(home, "QX-4471") == []
    assert thrice.plans.get(plan.id).goal == "Tell Ann. [erased]."
    assert thrice.tools.network_log()[0].url == "http://127.0.0.1/[erased]"
    assert thrice.events(quoting)[-3].arguments == {"body": {"lines": ["[erased]."]}}
    assert [run.changes for run in thrice.runs()] == ["rejected", "rejected", "pending"]
    thrice.apply(unrelated)


def test_forget_reaches_a_job_which_then_does_not_run_its_script(
    open_thrice, home, ollama, project
):
    thrice = open_thrice()
    entry = thrice.memorize(SECRET).entry
    query = "SELECT door, sum(visits) FROM doors WHERE door = 'QX-4471' GROUP BY 1"
    ollama.responder = replying("process", fenced(query, "sql"))
    fill(project, {"doors.csv": "door,visits\nQX-4471,2\nQX-4471,5\nAB-1,9\n"})
    goal = "Total doors.csv for the door code of the shapes office into total.csv"
    finished = thrice.run(goal, project, done_when=["rows:total.csv:1"], quick=True).wait()
    assert entry.id in [source.memory_id for source in finished.sources], finished
    assert "QX-4471" in thrice.jobs.save(finished.run_id, "Sign").script
    thrice.forget(entry.id)
    assert "QX-4471" not in thrice.jobs.get("Sign").model_dump_json()
    assert "forgotten" in thrice.jobs.get("Sign").notes[-1]


def test_forget_keeps_the_way_back_for_what_is_in_the_users_files(open_thrice, edit, project):
    thrice, before = open_thrice(), picture(project)
    entry = thrice.memorize(SECRET).entry
    run_id = edit(thrice, f"{RIGHT.rstrip()}  # {SECRET}", yes=True).run_id
    thrice.forget(entry.id)
    thrice.undo(run_id)
    assert picture(project) == before


def test_deleting_a_run_leaves_nothing_of_it(open_thrice, home, edit):
    thrice = open_thrice()
    kept = edit(thrice).run_id
    run_id = edit(thrice, f"{RIGHT.rstrip()}  # {SECRET}", f"Fix shapes.py. {SECRET}").run_id
    said_everywhere(thrice, run_id, SECRET)
    thrice.recall("door")
    thrice.delete_run(run_id)
    assert on_disk(home, "QX-4471") == []
    assert [run.id for run in thrice.runs()] == [kept]


def test_opening_clears_away_old_undo_data_and_abandoned_copies(open_thrice, home, edit):
    with open_thrice() as thrice:
        thrice.configure(undo_days=2)
        pending, rejected, applied = (edit(thrice).run_id for _ in range(3))
        thrice.reject(rejected)
        thrice.apply(applied)
    fill(home, {"scratch/0123456789ab/copy/left.txt": "by a crash"})
    for days, left in ((1, {pending, rejected, applied}), (2, {pending})):
        for path in home.glob("changes/*/*"):
            os.utime(path, (0, path.stat().st_mtime - days * 86_400))
        thrice = open_thrice()
        assert {path.parent.name for path in home.glob("changes/*/changes.zip")} == left
    assert not on_disk(home, "by a crash")
    with pytest.raises(InputError, match="expired"):
        thrice.undo(applied)


def test_forget_reaches_a_checks_command_a_rules_occasion_and_an_agent(open_thrice, home, edit):
    thrice = open_thrice()
    entry = thrice.memorize(SECRET).entry
    finished = edit(thrice, goal=f"Fix shapes.py. {SECRET}", check=f"echo {SECRET}")
    made = thrice.correct(finished.run_id, "Be brief.")
    made.run.wait()
    thrice.agents.save(Agent(name="Porter", role=f"Let people in. {SECRET}"))
    thrice.recall("door")
    thrice.forget(entry.id)
    assert on_disk(home, "QX-4471") == []
    assert thrice.memory.get(made.rule.id).text == "Be brief."
    assert thrice.agents.get("Porter").role == "Let people in. [erased]."


@pytest.mark.parametrize("erasure", ["forget", "delete_run"])
@pytest.mark.parametrize("chance", ["write", "start"])
def test_a_read_that_keeps_the_text_is_reported_and_outlasted(
    open_thrice, home, edit, monkeypatch, erasure, chance
):
    def is_on_disk():
        return any(b"ferry" in file.read_bytes() for file in home.glob("journal.sqlite3*"))

    monkeypatch.setattr("thrice.journal.database._SCRUB_SECONDS", 0.05)
    thrice, note = open_thrice(), "The ferry leaves at nine."
    if erasure == "forget":
        doomed = thrice.memorize(note).entry.id
    else:
        doomed = edit(thrice, goal=f"Fix shapes.py. {note}").run_id
    with closing(sqlite3.connect(home / "journal.sqlite3")) as viewer:
        viewer.executescript("BEGIN; SELECT count(*) FROM runs")
        with pytest.raises(StorageError, match="still on disk"):
            getattr(thrice, erasure)(doomed)
        assert not thrice.runs() and not thrice.memory.entries()
        assert "still on disk" in open_thrice().notices[0]
        viewer.rollback()
        if chance == "write":
            thrice.memorize("Lunch is at noon.")
        else:
            assert not open_thrice().notices
        assert not is_on_disk()


def test_forget_reaches_an_edit_that_the_window_has_not_saved(open_thrice, home):
    thrice = open_thrice()
    gone, kept = (thrice.memorize(text).entry.id for text in ("Ferry at nine.", "Tom is a cat."))
    state = {"version": 1, "open_task": "abc", "edits": {gone: "Ferry at ten.", kept: "Tom is"}}
    (home / "window.json").write_text(json.dumps(state))
    thrice.forget(gone)
    assert json.loads((home / "window.json").read_text()) == state | {"edits": {kept: "Tom is"}}
