"""Runs that belong together: replies, revisions, and an attempt that the user chose."""

import pytest

from tests.responders import replying
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, of_type
from tests.scripted_ollama import Scripted
from thrice.errors import InputError
from thrice.events import AttemptJudged, GoalRead

TABLE = {"a.csv": "item,cost\ntea,2\njam,5\n"}
GOAL = "Put the total cost of a.csv into total.txt with a script"


def writing(text):
    return fenced(f"open('a.csv').read()\nopen('total.txt', 'w').write({text!r})")


def test_replies_and_second_tries_make_one_thread(thrice, ollama):
    ollama.responder = replying("reply", "Hello.")
    first = thrice.run("Greet me").wait().run_id
    other = thrice.run("Greet the cat").wait().run_id
    reply = thrice.follow_up(first, "Louder").wait().run_id
    again = thrice.keep_trying(reply).wait().run_id
    corrected = thrice.correct(first, "In French", "once").run.wait().run_id
    assert [run.id for run in thrice.thread(reply)] == [first, reply, again, corrected]
    assert [run.id for run in thrice.thread(other)] == [other]


def test_an_attempt_is_used_while_the_run_goes_on(thrice, ollama, folder):
    project = folder(TABLE)
    ollama.responder = replying("process", writing("7"), Scripted(ending="hang"))
    run = thrice.run(GOAL, project, attended=True, work="process")
    judged = next(e for e in run if isinstance(e, AttemptJudged) or ollama.hanging.is_set())
    assert ollama.hanging.wait(30) and judged.offer.files == ("total.txt",)
    calls = len(ollama.requests)
    end = thrice.use_attempt(run.id, judged.attempt).wait()
    assert (run.wait().status, end.status, len(ollama.requests)) == ("stopped", "unverified", calls)
    thrice.apply(end.run_id)
    assert (project / "total.txt").read_text().strip() == "7"
    thrice.delete_run(run.id)
    assert not list(thrice.home.rglob("attempt-*"))


def test_a_chosen_attempt_is_verified_only_if_its_check_passed(thrice, ollama, folder):
    ollama.responder = replying("edit", fenced(WRONG), fenced(RIGHT))
    run = thrice.run("Fix area in shapes.py", folder(BUGGY), check=CHECK, attended=True)
    assert run.wait().status == "verified"
    wrong = thrice.use_attempt(run.id, 1).wait()
    assert (wrong.status, bool(wrong.doubts), wrong.passed_checks) == ("unverified", True, ())
    assert thrice.changes(wrong.run_id)[0].after.decode() == WRONG
    assert thrice.journal.run(run.id).changes == "superseded"
    assert thrice.use_attempt(run.id, 2).wait().status == "verified"


def test_an_attempt_is_not_laid_over_a_file_that_changed_since(thrice, ollama, folder):
    project = folder(BUGGY)
    ollama.responder = replying("edit", fenced(RIGHT))
    run_id = thrice.run("Fix area in shapes.py", project, check=CHECK, attended=True).wait().run_id
    (project / "shapes.py").write_text("# mine\n")
    end = thrice.use_attempt(run_id, 1).wait()
    assert (end.status, end.changes) == ("failed", "none")


def test_an_attempt_that_broke_cannot_be_used(thrice, ollama, folder):
    ollama.responder = replying("edit", fenced("def area(w, h:\n"), fenced(RIGHT))
    run = thrice.run("Fix area in shapes.py", folder(BUGGY), check=CHECK, attended=True)
    run.wait()
    for attempt in (1, 99):
        with pytest.raises(InputError):
            thrice.use_attempt(run.id, attempt)


def test_a_revision_overrules_the_work_and_the_files(thrice, ollama, folder):
    ollama.responder = replying("reply", "Tea is nice.")
    run_id = thrice.ask("Something about tea", folder({"b.md": "Tea\n"})).wait().run_id
    revised = thrice.revise(run_id, goals=["A line about tea"], work="edit", files=["b.md"])
    (read,) = of_type(revised, GoalRead)
    assert (read.work, read.files) == ("edit", ("b.md",))
    assert thrice.journal.run(revised.id).thread == run_id


def test_a_reply_is_a_rule_only_once_the_user_keeps_it(thrice, ollama):
    ollama.responder = replying("reply", "The shop is shut.")
    first = thrice.run("Write a note to customers").wait().run_id
    reply = thrice.follow_up(first, 'End notes with "Cheers"').wait().run_id
    assert not [entry for entry in thrice.recall("Cheers") if entry.kind == "rule"]
    rule = thrice.remember_reply(reply).rule
    later = thrice.run("Write a note to customers about Monday").wait()
    assert rule.id in [source.memory_id for source in later.sources]
    with pytest.raises(InputError):
        thrice.remember_reply(first)
