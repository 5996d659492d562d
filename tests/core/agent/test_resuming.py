"""Going on after a stop, a kill or an outage, and the complaints about agents that cannot."""

import json
import subprocess
import sys
import threading
import time

import psutil
import pytest

from tests.folders import picture
from tests.runs import attend, call, fenced, next_request, of_type, shown
from tests.scripted_ollama import Scripted
from thrice import tool
from thrice.agent.execution.request import Replay
from thrice.errors import InputError
from thrice.events import (
    AttemptStarted,
    GoalFinished,
    GoalStarted,
    PhaseChanged,
    RunFinished,
    RunResumed,
    StepFinished,
    ToolCalled,
)

GOALS = [f"Write a word into {name}.txt" for name in ("one", "two", "three")]
HANG = Scripted(ending="hang")


def text(word):
    return f"```text\n{word}\n```"


def stop_at_the_hang(run, ollama):
    assert ollama.hanging.wait(120)
    run.stop()
    assert run.wait().status == "stopped"
    ollama.requests.clear()
    return run.id


def contents(project):
    return {path.name: path.read_text().strip() for path in project.iterdir()}


@pytest.fixture
def stepping(thrice, ollama):
    ollama.model.parameters, ollama.model.capabilities = 8 * 10**9, ("completion", "tools")
    thrice.configure(strategy="steps")


@pytest.fixture
def two_goals_done(thrice, folder, model_says, ollama):
    project = folder({"other.txt": "x"})
    model_says("write", text("Ant"), text("Bee"), HANG, text("Cow"))
    return project, stop_at_the_hang(thrice.run(GOALS, project, quick=True), ollama)


def test_a_killed_run_goes_on_without_redoing_anything(thrice, folder, model_says, ollama):
    project = folder()
    model_says("write", text("Ant"), text("Bee"), HANG, text("Cow"))
    words = ["run", GOALS[0], "--goal", GOALS[1], "--goal", GOALS[2], "--quick", "--no-memory"]
    command = [sys.executable, "-c", "from thrice.cli import main; main()", *words]
    with subprocess.Popen(command, cwd=project, stdin=subprocess.DEVNULL) as process:
        reached = ollama.hanging.wait(120)
        process.kill()
    assert reached
    answered = len(ollama.requests) - 1
    run = thrice.resume(thrice.runs()[0].id)
    finished = run.wait()
    assert isinstance(next(iter(run)), RunResumed)
    assert len(ollama.requests) == answered + 2, "only the call that was cut off is made again"
    assert finished.usage.calls == answered + 1
    events = thrice.events(run.id)
    assert [len(of_type(events, kind)) for kind in (GoalStarted, AttemptStarted, RunFinished)] == [
        3,
        3,
        1,
    ]
    thrice.apply(run.id)
    assert contents(project) == {"one.txt": "Ant", "two.txt": "Bee", "three.txt": "Cow"}
    assert not thrice.journal.database.query("SELECT * FROM finished_steps")
    with pytest.raises(InputError, match="nothing to resume"):
        thrice.resume(run.id)


def test_a_change_to_another_file_is_noticed_and_kept(thrice, two_goals_done, ollama):
    project, run_id = two_goals_done
    (project / "other.txt").write_text("y")
    run = thrice.resume(run_id, yes=True)
    assert "other.txt changed meanwhile" in [step.summary for step in of_type(run, StepFinished)]
    assert len(ollama.requests) == 1
    assert contents(project) == {
        "one.txt": "Ant",
        "two.txt": "Bee",
        "three.txt": "Cow",
        "other.txt": "y",
    }


def test_goals_start_again_when_their_files_changed(thrice, folder, model_says, ollama):
    project = folder({"list.txt": "Tea\n"})
    model_says("edit", text("Tea\nJam"), HANG)
    run = thrice.run(["Add jam to list.txt", GOALS[0]], project, quick=True)
    stop_at_the_hang(run, ollama)
    (project / "list.txt").write_text("Coffee\n")
    model_says("edit", text("Coffee\nJam"), fenced("open('one.txt', 'w').write('Ant')"))
    resumed = thrice.resume(run.id, yes=True)
    assert [each.goal for each in of_type(resumed, GoalFinished)] == [1, 2]
    assert contents(project)["list.txt"] == "Coffee\nJam"


def test_after_its_changes_were_applied_the_rest_is_a_new_run(thrice, two_goals_done):
    project, run_id = two_goals_done
    thrice.apply(run_id)
    finished = thrice.resume(run_id, yes=True).wait()
    assert (finished.run_id != run_id, finished.files) == (True, ("three.txt",))
    thrice.undo(run_id)
    assert contents(project).keys() == {"three.txt", "other.txt"}


@pytest.mark.parametrize("options", [{"yes": True}, {"approval": "continuous"}])
def test_rejected_changes_are_not_applied_unasked(thrice, folder, model_says, ollama, options):
    model_says("write", text("Ant"), HANG, text("Bee"))
    run_id = stop_at_the_hang(thrice.run(GOALS[:2], folder(), quick=True, **options), ollama)
    thrice.reject(run_id)
    assert (thrice.resume(run_id).wait().changes, contents(folder())) == ("pending", {})


def test_a_goal_whose_changes_were_lost_is_retraced(thrice, two_goals_done, ollama):
    project, run_id = two_goals_done
    thrice._store.delete(run_id)
    thrice.resume(run_id, yes=True).wait()
    assert (len(ollama.requests), contents(project)["one.txt"]) == (1, "Ant")


def test_a_run_cannot_be_resumed_twice_at_once(thrice, two_goals_done, model_says):
    model_says("write", HANG)
    thrice.resume(two_goals_done[1])
    with pytest.raises(InputError, match="still running"):
        thrice.resume(two_goals_done[1])


def test_finished_changes_stay_on_offer_when_a_resume_fails(thrice, two_goals_done):
    finished = thrice.resume(two_goals_done[1], model="absent").wait()
    assert (finished.problem.exit_code, finished.files) == (3, ("one.txt", "two.txt"))


def test_an_outage_can_be_resumed(thrice, folder, model_says):
    model_says("write", text("Ant"), Scripted("Be", ending="die"))
    failed = thrice.run(GOALS[:2], folder(), quick=True).wait()
    assert (failed.status, failed.can_resume) == ("stopped", True)
    model_says("write", text("Bee"))
    assert thrice.resume(failed.run_id).wait().files == ("one.txt", "two.txt")


@pytest.mark.usefixtures("stepping")
def test_a_finished_script_is_not_run_again(thrice, folder, ollama):
    script = "import uuid; word = uuid.uuid4().hex; open('id.txt', 'w').write(word); print(word)"
    ollama.say(call("run_python", script=script), HANG, "Done.")
    run = thrice.run("Make an id", folder(), quick=True, work="process")
    stop_at_the_hang(run, ollama)
    printed = of_type(run, StepFinished)[-1].output
    thrice.resume(run.id).wait()
    assert thrice.changes(run.id)[0].after.decode() == printed


def test_a_pending_approval_is_asked_again_with_the_feedback_kept(
    thrice, folder, model_says, ollama
):
    model_says("write", text("Ant"), text("Fourmi"))
    run = thrice.run(GOALS[0], folder(), approval="each_step", attended=True, quick=True)
    run.reply(next_request(run).request_id, False, "In French")
    next(event for event in run if getattr(event, "request_id", 0) == 2)
    run.stop()
    run.wait()
    ollama.requests.clear()
    resumed = thrice.resume(run.id, attended=True)
    (request,) = attend(resumed)
    assert ("+Fourmi" in request.detail, ollama.requests) == (True, [])
    assert [each.attempt for each in of_type(thrice.events(run.id), AttemptStarted)] == [1, 2]


@pytest.fixture
def sent(thrice, stepping):
    """What a tool has posted. Posting "slow" lasts until the test ends."""
    posted, ended = [], threading.Event()

    @tool
    def post(message: str) -> str:
        """Post a message."""
        posted.append(message)
        if posted == ["slow"]:
            ended.wait(30)
        return "Posted."

    thrice.tools.add(post)
    yield posted
    ended.set()


def test_an_external_call_needs_its_own_approval(thrice, folder, ollama, sent):
    ollama.say(call("post", message="hi"), "Posted.")
    finished = thrice.run("Post a hi", folder(), work="reply", yes=True, quick=True).wait()
    assert (finished.status, sent, "--allow post" in finished.answer) == ("failed", [], True)
    thrice.resume(finished.run_id, allow=["post"]).wait()
    assert sent == ["hi"]


def test_a_finished_external_call_is_not_repeated(thrice, folder, ollama, sent):
    ollama.say(call("post", message="hi"), HANG, "Posted.")
    run_id = stop_at_the_hang(
        thrice.run("Post a hi", folder(), work="reply", allow=["post"], quick=True), ollama
    )
    assert thrice.resume(run_id).wait().status == "unverified"
    assert (sent, "Posted." in shown(ollama.requests[-1])) == (["hi"], True)


@pytest.mark.parametrize(("again", "posts"), [(True, 2), (False, 1)])
def test_an_intent_without_a_result_is_asked_about(thrice, folder, ollama, sent, again, posts):
    ollama.say(call("post", message="slow"), "Done.")
    run = thrice.run("Post it slowly", folder(), work="reply", allow=["post"], quick=True)
    next(event for event in run if isinstance(event, ToolCalled))
    while not sent:
        time.sleep(0.01)
    run.stop()
    assert "may have taken effect" in run.wait().doubts[0]
    assert "was not repeated" in thrice.resume(run.id).wait().answer
    (request,) = attend(thrice.resume(run.id, attended=True), again)
    assert (request.kind, len(sent)) == ("repeat", posts)


def test_forget_and_delete_reach_what_a_resume_needs(thrice, folder, model_says, ollama, home):
    entry = thrice.memorize("The gate word is quillfeather.").entry
    model_says("write", text("quillfeather"), HANG)
    run = thrice.run(["Write the gate word into one.txt", GOALS[1]], folder(), quick=True)
    stop_at_the_hang(run, ollama)
    kept = "SELECT body FROM finished_steps WHERE body LIKE '%quillfeather%'"
    assert thrice.journal.database.query(kept)
    thrice.forget(entry.id)
    assert "quillfeather" not in str([v for name, v in picture(home).items() if "journal" in name])
    thrice.delete_run(run.id)
    assert not list(home.glob(f"changes/{run.id}"))


@pytest.mark.usefixtures("stepping")
def test_a_write_that_is_only_announced_is_not_reported_and_ends(thrice, folder, model_says):
    model_says("process", "I will now write report.txt. I have written report.txt.")
    finished = thrice.run(
        "Write a report into report.txt", folder(), done_when="exists:report.txt"
    ).wait()
    assert (finished.status, finished.files, finished.changes) == ("failed", (), "none")
    assert "report.txt" in finished.answer
    assert "I have written" not in finished.answer
    assert finished.usage.calls < 20


def test_stop_ends_a_scripts_processes(thrice, model_says):
    model_says("calculate", fenced("import subprocess\nsubprocess.run(['sleep', '71'])\nprint(4)"))
    run = thrice.ask("What is 2 and 2?")
    next(event for event in run if isinstance(event, PhaseChanged) and event.phase == "running")
    deadline, sleepers = time.monotonic() + 20, []
    while not sleepers and time.monotonic() < deadline:
        sleepers = [p for p in psutil.Process().children(recursive=True) if _sleeps(p)]
    run.stop()
    assert (run.wait().status, len(sleepers)) == ("stopped", 1)
    time.sleep(0.2)
    assert not _sleeps(sleepers[0])


def _sleeps(process):
    try:
        return process.cmdline() == ["sleep", "71"]
    except psutil.Error:
        return False


def test_runs_are_searched_and_exported_and_trials_hidden(thrice, folder, model_says):
    model_says("write", text("Ant"))
    first = thrice.run("Write <b>Über</b> 100% into one.txt", folder(), quick=True).wait().run_id
    second = thrice.run(GOALS[1], folder(), quick=True, yes=True).wait().run_id
    trial = thrice._runner.request_of(first).model_copy(update={"replay": Replay(of_run=first)})
    thrice._runner.start(trial).wait()
    assert [run.id for run in thrice.runs()] == [second, first]
    assert [run.id for run in thrice.runs(search="ÜBER created")] == [first]
    assert [run.id for run in thrice.runs(search="%")] == [first]
    assert [run.id for run in thrice.runs(needing_user=True)] == [first]
    report = thrice.export_run(first)
    assert report.startswith("# Write \\<b\\>Über")
    assert "```diff\n" in report
    assert "+Ant" in report
    record = json.loads(thrice.export_run(first, "json"))
    assert (record["version"], record["events"][-1]["type"]) == (1, "run_finished")
    assert any("[reply]" in prompt for prompt in record["prompts"].values())
