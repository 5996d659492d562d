"""Runs that go on from a stored one: a resume, or a follow-up."""

from dataclasses import replace
from typing import Unpack

from thrice.agent.checks import CommandPasses
from thrice.agent.execution.history import Call, History
from thrice.agent.execution.request import ResumeOptions, RunOptions, RunRequest
from thrice.agent.execution.services import Approve, Services
from thrice.agent.goal.goal import is_question
from thrice.agent.runs.recaps import files_of, recap
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError
from thrice.events import UNAPPLIED, Mode, RunStarted
from thrice.messages import msg
from thrice.workspace import Workspace

# What a follow-up keeps of the task before it, unless it is given anew.
_INHERITED = ("namespace", "quick", "critique", "memory", "temperature", "allow_large", "approval")


def resume(
    runner: Runner,
    run_id: str,
    approve: Approve | None = None,
    model: str | None = None,
    **options: Unpack[ResumeOptions],
) -> Run:
    services = runner.services()
    journal = services.journal
    journal.close_abandoned_runs()
    if not (ended := journal.ending(run_id)).can_resume:
        raise InputError(
            msg(
                "Run {run_id} came to its end ({status}), so there is nothing to resume.",
                run_id=run_id,
                status=ended.status,
            ),
            msg("Follow up on it, or give it more attempts."),
        )
    request = runner.request_of(run_id)
    if request.folder:
        Workspace.inspect(request.folder, True, writable=request.mode == "do", home=services.home)
    inherited = _inherited_calls(runner, request)
    history = History(journal.events(run_id), inherited)
    if history.turned_down:
        request = request.model_copy(update={"yes": False})
    request = request.going_on(options)
    services = _with_model(services, history, model)
    if journal.run(run_id).changes == "applied":
        request = _remainder(request, run_id, history)
        return runner.launch(
            request, services, approve, History((), _inherited_calls(runner, request))
        )
    journal.reopen(run_id, len(history.finished))
    return runner.launch(request, services, approve, History(journal.events(run_id), inherited))


def follow_up(
    runner: Runner,
    run_id: str,
    text: str,
    approve: Approve | None = None,
    mode: Mode | None = None,
    **options: Unpack[RunOptions],
) -> Run:
    journal = runner.services().journal
    ended, before = journal.ending(run_id), runner.request_of(run_id)
    if mode is None:
        mode = "ask" if before.mode == "ask" or before.folder is None else "do"
    kept: RunOptions = {name: getattr(before, name) for name in _INHERITED}  # type: ignore[assignment]
    kept["files"] = [
        path
        for name, path in before.attachments.items()
        # An edited one that was applied is the folder's own by now.
        if path.is_file() and not (before.folder and (before.folder / name).exists())
    ]
    if mode == "do" and not is_question(text):  # what passed must go on passing
        kept["done_when"] = [each for each in before.done_when if isinstance(each, CommandPasses)]
        kept["protect"] = before.protect
    request = runner.request([text], mode, before.folder, kept | options)
    bases = (run_id, before.builds_on if ended.changes == "none" else None)
    link = {
        "thread": before.thread or run_id,
        "follows": run_id,
        "earlier": recap(before.goals[-1], ended.answer),
        "carried": files_of(ended) or before.carried,
        "builds_on": next((b for b in bases if b and journal.changes_of(b) in UNAPPLIED), None),
        "persona": before.persona,
        "tool_names": before.tool_names,
    }
    return runner.start(request.model_copy(update=link), approve)


def _with_model(services: Services, history: History, name: str | None) -> Services:
    """The run's own model, unless it never answered: it may be why the run ended."""
    started = next(event for event in history.events if isinstance(event, RunStarted))
    name = name or (started.model if history.usage.calls else services.model.name)
    return (
        services
        if name == services.model.name
        else replace(services, model=services.model_named(name))
    )


def _remainder(request: RunRequest, run_id: str, history: History) -> RunRequest:
    """Applied changes need their run's record to be undone, so the other goals get a new run."""
    done = len(history.finished)
    goals = [
        history.amended[number].text if number in history.amended else goal
        for number, goal in enumerate(request.goals, 1)
    ]
    if not goals[done:]:
        raise InputError(
            msg("Run {run_id} has no goal left.", run_id=run_id), msg("Its changes are applied.")
        )
    carried = files_of(history.finished[-1]) if done else request.carried
    left: dict[str, object] = {
        "goals": tuple(goals[done:]),
        "carried": carried,
        "builds_on": None,
        "cache": False,
    }
    left["plan_steps"] = request.plan_steps[done:]
    left |= {"thread": request.thread or run_id, "chosen": None}
    return request.model_copy(update=left | {"resumes": (*request.resumes, run_id)})


def _inherited_calls(runner: Runner, request: RunRequest) -> list[Call]:
    calls: list[Call] = []
    for run_id in request.resumes:
        history = History(runner.services().journal.events(run_id), calls)
        calls = history.calls_after(len(history.finished))
    return calls
