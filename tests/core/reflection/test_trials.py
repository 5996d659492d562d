import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.folders import fill, picture
from tests.pupil import GOOD_LESSON, plant
from tests.runs import BUGGY, RIGHT, WRONG, fenced, shown
from tests.scripted_ollama import ScriptedModel
from thrice import Thrice
from thrice.errors import ModelUnavailable
from thrice.reflection.replaying import inputs
from thrice.reflection.replaying.paired import exact_interval, verdict_of
from thrice.stopping import StopSignal


@pytest.mark.parametrize(
    ("hits", "tries", "interval"),
    [(0, 0, (0, 1)), (4, 5, (0.2836, 0.9949)), (6, 6, (0.5407, 1)), (3, 20, (0.0321, 0.3789))],
)
def test_the_interval_is_clopper_and_pearsons(hits, tries, interval):
    assert exact_interval(hits, tries) == pytest.approx(interval, abs=1e-4)


def test_verdicts():
    counts = [(4, 1, 5), (5, 0, 0), (6, 0, 9), (1, 9, 0), (0, 0, 10), (0, 0, 30)]
    verdicts = ["too_few", "too_few", "helps", "hurts", "too_few", "no_difference"]
    assert [verdict_of(*each) for each in counts] == verdicts


def test_a_trial_measures_memory_and_leaves_no_trace(thrice, pupil, home):
    for _ in range(2):
        pupil.task(thrice, yes=True)
    plant(thrice, GOOD_LESSON)
    pupil.skill = "wrong"
    before = picture(pupil.folder), thrice.memory.entries(), thrice.runs()
    report = thrice.trials.run("memory")
    assert (report.helped, report.hurt, report.tied, report.verdict) == (2, 0, 0, "too_few")
    assert (picture(pupil.folder), thrice.memory.entries(), thrice.runs()) == before
    assert thrice.trials.reports() == [report]
    assert thrice.reflection.progress(1)[0].runs == 2
    assert not any((home / "replays").iterdir())


def test_a_task_gets_no_help_from_its_own_solution(thrice, pupil, ollama):
    pupil.skill = "wrong"
    failed = pupil.task(thrice)
    pupil.skill = "right"
    solved = thrice.keep_trying(failed.run_id).wait()
    lesson = plant(thrice, GOOD_LESSON, evidence=[solved.run_id])
    pupil.skill = "wrong"
    ollama.requests.clear()
    report = thrice.trials.run("memory")
    assert (report.skipped, ollama.requests) == ({failed.run_id: "identical"}, [])
    alone = thrice.trials.run("lesson", lesson=lesson.id)
    assert (alone.pairs, alone.skipped) == ((), {failed.run_id: "own_solution"})


def test_a_task_is_replayed_on_the_files_that_it_began_with(thrice, pupil, ollama):
    pupil.task(thrice, BUGGY | {".env": "KEY=swordfish"}, yes=True)
    [(archive,)] = thrice.journal.database.query("SELECT archive FROM task_inputs")
    assert b".env" not in archive
    shutil.rmtree(pupil.folder)
    ollama.requests.clear()
    [pair] = thrice.trials.run("critique").pairs
    assert (pair.on.passed, pair.on.attempts, pair.off.passed) == (True, 2, False)
    assert any("w + h" in shown(body) for body in ollama.requests)


def test_a_folder_too_large_to_keep_serves_until_it_changes(thrice, pupil, monkeypatch):
    monkeypatch.setattr(inputs, "MOST_BYTES", 10)
    run_id = pupil.task(thrice).run_id
    assert thrice.trials.run("critique").helped == 1
    fill(pupil.folder, {"shapes.py": f"{RIGHT}\n"})
    assert thrice.trials.run("critique").skipped == {run_id: "files_changed"}


def test_kept_files_are_bounded_and_go_with_a_forgotten_memory(thrice, pupil, monkeypatch):
    monkeypatch.setattr(inputs, "MOST_TASKS", 1)
    note = thrice.memorize("The area in shapes.py is for the roof.").entry
    first, second = (pupil.task(thrice, yes=True).run_id for _ in "12")
    thrice.forget(note.id)
    rows = thrice.journal.database.query("SELECT run_id, archive FROM task_inputs")
    assert [tuple(row) for row in rows] == [(second, None)]
    assert first != second


def test_two_models_and_stopping_half_way(thrice, pupil, ollama):
    for _ in range(2):
        pupil.task(thrice, memory=False)
    with pytest.raises(ModelUnavailable):
        thrice.trials.run("models", other_model="weak")
    ollama.models["weak:latest"], stop = ScriptedModel(), StopSignal()

    def respond(body):
        is_weak = body["model"].startswith("weak") and not body.get("format")
        return fenced(WRONG) if is_weak else pupil.respond(body)

    ollama.responder = respond
    report = thrice.trials.run(
        "models", other_model="weak", stop=stop, on_progress=lambda at: at.done and stop.set()
    )
    assert (report.helped, report.tied, report.complete) == (1, 0, False)
    assert thrice.trials.reports() == [report]


def test_closing_ends_a_trial_with_what_it_has(thrice, pupil):
    for _ in range(2):
        pupil.task(thrice)
    halfway = threading.Event()

    def linger(progress):
        if progress.done == 1:
            halfway.set()
            time.sleep(0.5)

    with ThreadPoolExecutor() as pool:
        trial = pool.submit(thrice.trials.run, "critique", on_progress=linger)
        assert halfway.wait(60)
        thrice.close()
    assert (len(trial.result().pairs), trial.result().complete) == (1, False)


@pytest.mark.parametrize("name", ["0123456789ab", "tmpk2x9"])
def test_the_files_that_a_crashed_replay_left_go_at_the_next_opening(ollama, home, name):
    fill(home / "replays" / name / "folder", {"notes.txt": "private"})
    Thrice().close()
    assert not any((home / "replays").iterdir())
