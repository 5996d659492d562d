"""One goal, planned again each time the user steers it."""

from dataclasses import replace

from thrice.agent.desk import Desk
from thrice.agent.goals import Goal, GoalOutcome, pursue
from thrice.agent.human.amending import amended, clarified, rivals
from thrice.agent.human.interruptions import Refused, Replan, Unclear
from thrice.events import GoalAmended

_MOST_OPTIONS = 9


def pursue_with_user(desk: Desk, goal: Goal, *, is_last: bool) -> GoalOutcome:
    """Where the goal is amended, it starts again from the files that it began with."""
    human, start = desk.human, desk.workspace.snapshot()
    files = desk.workspace.files(start)
    goal = _with_one_file_a_name(desk, goal, files)
    tried: set[tuple[str, str]] = set()  # an answer that did not help is not used twice
    while True:
        text = goal.text
        for words in human.take_amendments():
            text = amended(text, words, files)
        goal = _reworded(desk, goal, text)
        try:
            outcome = pursue(desk, goal)
            human.replan_if_told(last_chance=is_last or outcome.status == "failed")
            human.end_goal()
            return outcome
        except (Refused, Replan) as interruption:
            if not human.has_amendments:
                return GoalOutcome("failed", str(interruption), desk.recorder.sources)
        except Unclear as unclear:
            answer = human.ask(unclear.question, unclear.options) if human.can_ask else ""
            if not answer or (unclear.question, answer) in tried:
                return GoalOutcome("failed", str(unclear), desk.recorder.sources)
            tried.add((unclear.question, answer))
            goal = _reworded(desk, goal, clarified(goal.text, unclear.about, answer, files))
        desk.workspace.restore(start)


def _with_one_file_a_name(desk: Desk, goal: Goal, files: list[str]) -> Goal:
    if desk.human.can_ask and (paths := rivals(goal.text, files)):
        name = paths[0].rpartition("/")[2]
        question = f"{len(paths)} files are called {name}. Which do you mean?"
        if answer := desk.human.ask(question, paths[:_MOST_OPTIONS]):
            return _reworded(desk, goal, clarified(goal.text, paths[0], answer, files))
    return goal


def _reworded(desk: Desk, goal: Goal, text: str) -> Goal:
    recorder = desk.recorder
    if text != goal.text:
        recorder.attempt = None
        recorder.record(GoalAmended(goal=recorder.goal, text=text, attempts=recorder.attempts_made))
    return replace(goal, text=text)
