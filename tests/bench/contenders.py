"""The agents that are compared. Each takes a task, its folder and a model, and returns a row."""

import tempfile
import time
from functools import partial
from importlib import import_module
from itertools import pairwise

from tests.bench import contest
from thrice import Thrice
from thrice.events import AttemptJudged, ModelCalled, PhaseChanged


def rival(module, task, folder, model):
    solve = import_module(f"tests.bench.{module}").solve
    return contest.outcome_of(solve, "\n".join(task.goals), folder, task.check, contest.Chat(model))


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


CONTENDERS = {
    "plain": partial(rival, "plain"),
    "smolagents": partial(rival, "code_agent"),
    "thrice": thrice,
    "thrice-no-critique": partial(thrice, critique=False),
    # No check, so that the model's opinion is all there is to go by.
    "thrice-review-rewrites": partial(thrice, settings={"review_rewrites": True}, with_check=False),
}
