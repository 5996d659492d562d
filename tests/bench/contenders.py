"""The agents that are compared. Each takes a task, its folder and a model, and returns a row."""

import re
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

import ollama

from thrice import Thrice
from thrice.events import AttemptJudged, ModelCalled, PhaseChanged
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

BARE_OPTIONS = {"temperature": 0, "seed": 0, "num_ctx": 4096, "num_predict": 512}
BARE_FILES, BARE_CHARACTERS = 5, 1200


def bare(task, folder, model):
    """One call, with no loop and no checks."""
    messages = [{"role": "user", "content": task.bare_prompt or _with_files(task)}]
    reply = ollama.chat(model, messages, options=BARE_OPTIONS)
    answer = reply.message.content
    code = re.search(r"```\w*\n(.*?)```", answer, re.DOTALL)
    if task.bare_file:
        (folder / task.bare_file).write_text(code[1] if code else answer, encoding="utf-8")
    elif code and not task.bare_prompt:
        with sandboxed(folder) as run_python:
            answer = run_python(code[1]).stdout.strip()
    usage = usage_of(1, reply.prompt_eval_count, reply.eval_count)
    return {"status": "unverified", "answer": answer, "usage": usage}


def _with_files(task):
    files = [
        f"{name}:\n{content.decode(errors='replace')[:BARE_CHARACTERS]}"
        for name, content in list(task.files.items())[:BARE_FILES]
    ]
    wish = "Reply with the answer alone, or with one Python script that does the task."
    return "\n\n".join([*files, *task.goals, wish])


def usage_of(calls, prompt_tokens, output_tokens):
    return {"calls": calls, "prompt_tokens": prompt_tokens, "output_tokens": output_tokens}


@contextmanager
def sandboxed(folder):
    """Runs another agent's code in the sandbox, and copies what it changed back to `folder`."""
    sandbox, stop = Sandbox.probe(), StopSignal()
    assert sandbox.confined, sandbox.why_not
    with (
        tempfile.TemporaryDirectory() as home,
        Workspace.open(folder, Path(home) / "scratch", stop) as workspace,
    ):
        yield partial(sandbox.run_python, workspace=workspace, stop=stop, seconds=30)
        for change in workspace.changes():
            path = folder / change.path
            if change.is_file and change.after is None:
                path.unlink()
            elif change.is_file:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(change.after)


def thrice(task, folder, model, settings=None, with_check=True, **options):
    with tempfile.TemporaryDirectory() as home, Thrice(home, model, embedder="none") as app:
        app.configure(**settings or {})
        assert app.sandbox.confined, app.sandbox.why_not
        check, goals = task.check, task.goals
        if not with_check:  # the model still has to see the test, which names the function
            check, goals = None, ["\n".join([*goals, *map(bytes.decode, task.files.values())])]
        started = time.monotonic()
        run = app.run(goals, folder, check=check, yes=True, cache=False, **options)
        finished = run.wait()
        seconds = time.monotonic() - started
        events = app.events(run.id)
        calls = [event for event in events if isinstance(event, ModelCalled)]
        attempts = [event for event in events if isinstance(event, AttemptJudged)]
        return {
            "status": finished.status,
            "answer": finished.answer,
            "usage": finished.usage.model_dump(),
            "first_prompt_tokens": calls[0].prompt_tokens if calls else 0,
            "own_seconds": seconds - sum(call.seconds for call in calls) - _in_scripts(events),
            "doubts": finished.doubts,
            "attempts": [attempt.model_dump(mode="json") for attempt in attempts],
            "transcript": [app.prompt(call.prompt_id) for call in calls],
        }


def _in_scripts(events):
    """Checks count as Thrice's own time, although the user's command is most of it."""
    return sum(
        (after.at - event.at).total_seconds()
        for event, after in pairwise(events)
        if isinstance(event, PhaseChanged) and event.phase == "running"
    )


def smolagents(task, folder, model):
    from tests.bench.code_agent import solve

    return solve(task, folder, model)


CONTENDERS = {
    "bare": bare,
    "smolagents": smolagents,
    "thrice": thrice,
    "thrice-no-critique": partial(thrice, critique=False),
    # No check, so that the model's opinion is all there is to go by.
    "thrice-review-rewrites": partial(thrice, settings={"review_rewrites": True}, with_check=False),
}
