"""One goal, planned again each time the user steers it."""

from dataclasses import replace

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import Refused, Replan, Unclear
from thrice.agent.goal.amending import amended, clarified, rivals
from thrice.agent.loop.pursuing import Assignment, GoalOutcome, pursue
from thrice.events import GoalAmended
from thrice.messages import msg

_MOST_OPTIONS = 9


def pursue_with_user(run: RunContext, goal: Assignment, *, is_last: bool) -> GoalOutcome:
    """Where the goal is amended, it starts again from the files that it began with."""
    user, start = run.user, run.workspace.snapshot()
    files = run.workspace.files(start)
    goal = _with_one_file_a_name(run, goal, files)
    tried: set[tuple[str, str]] = set()  # an answer that did not help is not used twice
    while True:
        text = goal.text
        for words in user.take_amendments():
            text = amended(text, words, files)
        goal = _reworded(run, goal, text)
        try:
            outcome = pursue(run, goal)
            user.replan_if_told(last_chance=is_last or outcome.status == "failed")
            user.end_goal()
            return outcome
        except (Refused, Replan) as interruption:
            if not user.has_amendments:
                return GoalOutcome("failed", str(interruption), run.recorder.sources)
        except Unclear as unclear:
            answer = user.ask(unclear.question, unclear.options) if user.can_ask else ""
            if not answer or (unclear.question, answer) in tried:
                return GoalOutcome("failed", str(unclear), run.recorder.sources)
            tried.add((unclear.question, answer))
            goal = _reworded(run, goal, clarified(goal.text, unclear.about, answer, files))
        run.workspace.restore(start)


def _with_one_file_a_name(run: RunContext, goal: Assignment, files: list[str]) -> Assignment:
    if run.user.can_ask and (paths := rivals(goal.text, files)):
        name = paths[0].rpartition("/")[2]
        question = msg(
            "{count} files are called {name}. Which do you mean?", count=len(paths), name=name
        )
        if answer := run.user.ask(question, paths[:_MOST_OPTIONS]):
            return _reworded(run, goal, clarified(goal.text, paths[0], answer, files))
    return goal


def _reworded(run: RunContext, goal: Assignment, text: str) -> Assignment:
    recorder = run.recorder
    if text != goal.text:
        recorder.attempt = None
        recorder.record(GoalAmended(goal=recorder.goal, text=text, attempts=recorder.attempts_made))
    return replace(goal, text=text)
