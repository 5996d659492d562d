"""Triggers, limits, giving way, curation and undo."""

import json
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.pupil import GOOD_LESSON, plant
from tests.scripted_ollama import Scripted
from thrice.cli import main
from thrice.errors import InputError
from thrice.memory import Selection

DATES = [f"Write {what} dates with the year first." for what in ("invoice", "receipt", "order")]
RULE = "Every date starts with its year."


def states(thrice):
    return {entry.id: entry.state for entry in thrice.memory.entries()}


def age(thrice, days):
    with thrice.journal.database.transaction() as connection:
        then = f"strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now', '-{days} days')"
        connection.execute(f"UPDATE entries SET created_at = {then}")
        connection.execute(f"UPDATE entry_history SET at = {then}")


def test_each_trigger(thrice, pupil):
    reflection, pupil.skill = thrice.reflection, "right"
    thrice.configure(reflect_every_runs=2)
    pupil.task(thrice)
    assert reflection.due() is None
    pupil.task(thrice)
    assert reflection.due() == "runs"
    reflection.reflect()
    pupil.task(thrice)
    assert reflection.due() is None
    thrice.configure(reflect_every_hours=1e-9)
    assert reflection.due() == "interval"
    pupil.skill, passes = "wrong", queue.Queue()
    pupil.task(thrice, memory=False)
    thrice.configure(reflect=False)
    assert reflection.due() is None
    thrice.configure(reflect=True)
    reflection.on_pass.append(passes.put)
    reflection.start_background(idle_seconds=0.05)
    assert passes.get(timeout=20).trigger == "low_score"
    assert reflection.due() is None


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_pass_gives_way_and_its_work_waits(thrice, pupil, ollama, elsewhere):
    pupil.task(thrice)
    pupil.lesson = lambda: Scripted(ending="hang")
    with ThreadPoolExecutor() as pool:
        reflecting = pool.submit(thrice.reflection.reflect)
        assert ollama.hanging.wait(10)
        with pytest.raises(InputError, match="already"):
            thrice.reflection.reflect()
        ollama.responder = lambda _: (ollama.disconnected.wait(5), "Hello.")[1]
        if elsewhere:
            ask = "from thrice import Thrice\nwith Thrice() as t: t.ask('Hi', memory=False).wait()"
            subprocess.run([sys.executable, "-c", ask], check=True)
        else:
            thrice.ask("Hi", memory=False).wait()
        assert reflecting.result(5).ending == "gave_way"
    assert ollama.disconnected.is_set()
    ollama.responder, pupil.lesson = pupil.respond, lambda: GOOD_LESSON
    assert thrice.reflection.reflect().changes


def test_a_pass_keeps_to_its_time_and_tokens(thrice, pupil, ollama):
    pupil.task(thrice)
    thrice.configure(reflect_tokens=50)
    ollama.requests.clear()
    assert (thrice.reflection.reflect().ending, ollama.requests) == ("out_of_tokens", [])
    thrice.configure(reflect_tokens=4000, reflect_seconds=0.3)
    pupil.lesson = lambda: Scripted(ending="hang")
    assert thrice.reflection.reflect().ending == "out_of_time"
    ollama.models.clear()
    thrice.configure(reflect_seconds=60)
    failed = thrice.reflection.reflect()
    assert (failed.ending, failed.exit_code) == ("failed", 3)


@pytest.mark.parametrize(("held", "pruned"), [(2, 1), (10, 3)])
def test_a_pass_changes_three_in_ten_and_can_be_undone(thrice, held, pruned):
    for number in range(held):
        plant(thrice, f"Lesson{number} about topic{number}.")
    age(thrice, 100)
    before = states(thrice)
    done = thrice.reflection.reflect()
    assert [change.reason for change in done.changes] == ["stale"] * pruned
    assert [*states(thrice).values()].count("archived") == pruned
    assert thrice.reflection.undo(done.id).undone
    assert states(thrice) == before
    assert thrice.reflection.reflect().allowed == pruned
    for number in (done.id, 999):
        with pytest.raises(InputError):
            thrice.reflection.undo(number)


def test_candidates_merge_but_never_beyond_the_third_level(thrice, pupil):
    pupil.lesson = lambda: RULE
    for number in range(12):
        plant(thrice, f"Lesson{number} about topic{number}.")
    parts = [plant(thrice, text, "candidate", level=3) for text in DATES]
    assert thrice.reflection.reflect().changes == ()
    for part in parts:
        thrice.memory.set_details(part.id, {"level": 2})
    before, done = states(thrice), thrice.reflection.reflect()
    [merged] = thrice.memory.entries(Selection(states=("candidate",)))
    assert (merged.text, done.depth) == (RULE, 3)
    assert {thrice.memory.get(part.id).superseded_by for part in parts} == {merged.id}
    thrice.reflection.undo(done.id)
    assert states(thrice) == before | {merged.id: "archived"}


def test_the_users_entries_change_only_by_proposal(thrice, pupil):
    pupil.lesson = lambda: RULE
    own = [result.entry for result in thrice.memory.add(DATES, "work", "rule")]
    failing = thrice.memorize("The ledger is kept in euros.").entry
    for run in "abc":
        thrice.memory.record_use([failing.id], run)
        thrice.memory.record_outcome(run, helped=False)
    assert thrice.reflection.reflect().changes == ()
    assert {entry.id for entry in thrice.recall("dates year euros")} == {
        entry.id for entry in (*own, failing)
    }
    merge, disable = thrice.reflection.proposals()
    assert (merge.kind, disable.entries[0].id) == ("merge", failing.id)
    thrice.reflection.dismiss(disable.id)
    thrice.reflection.accept(merge.id, "Dates start with the year.")
    assert thrice.recall("dates year")[0].text == "Dates start with the year."
    assert {thrice.memory.get(entry.id).state for entry in own} == {"superseded"}
    thrice.reflection.reflect()
    assert thrice.reflection.proposals() == []


def test_contradictions_cost_the_lesson_and_are_put_to_the_user(thrice, pupil):
    texts = ["Always round prices before adding tax.", "Never round prices before adding tax."]
    older, newer = (r.entry for r in thrice.memory.add(texts, "work", "rule"))
    thrice.memory.add(["Keep the header row when sorting."], "work", "rule")
    lesson = plant(thrice, "Never keep the header row when sorting.")
    done = thrice.reflection.reflect()
    assert [(c.entry_id, c.after) for c in done.changes] == [(lesson.id, "quarantined")]
    [proposal] = thrice.reflection.proposals()
    assert proposal.entries == (older, newer)
    thrice.reflection.accept(proposal.id)
    assert thrice.memory.get(older.id).superseded_by == newer.id


def test_lessons_that_are_merely_alike_do_not_contradict(thrice, pupil):
    for text in (*DATES[:2], "Always quote the paths in a command."):
        plant(thrice, text)
    assert thrice.reflection.reflect().changes == ()
    plant(thrice, "Never quote the paths in a command.")
    assert [change.reason for change in thrice.reflection.reflect().changes] == ["contradicted"]


def test_the_commands(thrice, pupil, capsys):
    def command(*words, code=0):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        assert ended.value.code == code
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in words else out

    assert "too few to tell" in command("trial")
    assert command("reflect", "--if-due", "--json") is None
    pupil.task(thrice)
    assert GOOD_LESSON in command("reflect")
    assert "Undid" in command("reflect", "undo", command("reflect", "log", "--json")[0]["id"])
    assert "helped 1, hurt 0" in command("trial", "--kind", "critique")
    assert command("trial", "log", "--json")[0]["verdict"] == "too_few"
    assert "The last trial" in command("progress")
    assert "it pays" in command("reflect", "decisions")

    pupil.lesson, ids = lambda: RULE, [result.entry.id for result in thrice.memorize(DATES)]
    proposal = command("reflect", "learn", *ids, "--json")
    assert RULE in command("reflect", "proposals")
    assert RULE not in [entry.text for entry in thrice.recall("date year")]
    command("reflect", "accept", proposal["id"])
    assert RULE in [entry.text for entry in thrice.recall("date year")]
    for words in [("reflect", "learn", ids[0]), ("reflect", "dismiss", 7), ("score", "none")]:
        command(*words, code=2)
    for words in [("--kind", "luck"), ("--kind", "models"), ("--lesson", "none")]:
        command("trial", *words, code=2)
