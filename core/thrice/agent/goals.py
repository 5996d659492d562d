"""From a goal's words to its outcome: route, gather, loop, review."""

from dataclasses import dataclass, replace

from thrice.agent.approaches.plans import LOOK_UP, nothing_found
from thrice.agent.attempts import Attempt
from thrice.agent.calls import OutOfBudget
from thrice.agent.checks import CommandPasses, UserChecks
from thrice.agent.context.brief import Brief, CheckFacts
from thrice.agent.context.gathering import gather
from thrice.agent.context.shelf import Shelf
from thrice.agent.desk import CannotDo, Desk
from thrice.agent.loop import GoalLoop
from thrice.agent.reviewing import review_attempt, review_files
from thrice.agent.routing import Situation, asks, route
from thrice.events import CheckResult, Source, Status
from thrice.memory import Recalled
from thrice.text import count_of, cut_middle
from thrice.workspace import ChangeSet

_MOST_NAMED = 6


@dataclass(frozen=True)
class Goal:
    text: str
    checks: UserChecks
    before: tuple[CheckResult, ...] = ()  # what the checks said as the goal began
    memories: tuple[Recalled, ...] = ()
    earlier: str = ""  # the questions before this goal, with their answers
    carried: tuple[str, ...] = ()  # the files that the goal before it was about


@dataclass(frozen=True)
class GoalOutcome:
    status: Status  # the run decides whether the user's checks make it verified
    answer: str
    sources: tuple[Source, ...] = ()
    doubts: tuple[str, ...] = ()
    best_attempt: int | None = None
    can_keep_trying: bool = False
    changed: tuple[str, ...] = ()

    @property
    def files(self) -> tuple[str, ...]:
        read = (source.path for source in self.sources if source.kind == "file" and source.path)
        return (self.changed or tuple(read))[:_MOST_NAMED]


def pursue(desk: Desk, goal: Goal) -> GoalOutcome:
    desk.caller.start_goal()
    sources: tuple[Source, ...] = ()
    try:
        if desk.request.mode == "review":
            return GoalOutcome("unverified", *review_files(desk, goal.text))
        brief = _brief(desk, goal)
        sources = brief.sources
        return replace(_attempt(desk, goal, brief), sources=sources)
    except (CannotDo, OutOfBudget) as error:
        tired = isinstance(error, OutOfBudget)
        return GoalOutcome("failed", str(error), sources, can_keep_trying=tired)


def _brief(desk: Desk, goal: Goal) -> Brief:
    shelf = Shelf(desk.workspace, desk.reader, desk.stop)
    checks = desk.request.done_when if goal.before else ()
    commands = [check.command for check in checks if isinstance(check, CommandPasses)]
    facts = CheckFacts(
        text=goal.checks.check_text,
        wishes=tuple(c.describe() for c in checks if not isinstance(c, CommandPasses)),
        failure="\n".join(result.happened for result in goal.before if not result.passed),
        protected=frozenset(goal.checks.protected),
        mentions="\n".join(f"`{command}` must pass." for command in commands),
    )
    must_change = bool(commands and facts.failure) and not (goal.carried and asks(goal.text))
    remembered = " ".join(f"{m.entry.source.path} {m.entry.text}" for m in goal.memories)
    situation = Situation(shelf.files, goal.checks.protected, goal.carried, remembered, must_change)
    found = route(desk, goal.text, situation)
    brief = Brief(goal.text, found, shelf, memories=goal.memories, earlier=goal.earlier)
    return gather(desk, replace(brief, checks=facts))


def _attempt(desk: Desk, goal: Goal, brief: Brief) -> GoalOutcome:
    confirms = any(not result.passed for result in goal.before)
    loop = GoalLoop(desk, brief, goal.checks, checked=confirms)
    best = loop.run()
    if best.findings:
        unfound = (
            brief.route.kind == "lookup" and LOOK_UP in loop.plan.approaches and not goal.before
        )
        answer = str(nothing_found()) if unfound else _why_it_failed(best, len(loop.attempts.all))
        return GoalOutcome("failed", answer, best_attempt=best.number, can_keep_trying=True)
    if best.changes and desk.request.folder is None:
        raise CannotDo("There is no folder to save the result in.", "Open one, and try again.")
    doubts = (*loop.attempts.doubts(), *_untouched(desk, brief, best.changes))
    by_opinion = not (confirms or loop.plan.computed or LOOK_UP in loop.plan.approaches)
    if desk.request.careful and (by_opinion or desk.request.angles):
        best = review_attempt(desk, loop, goal.text)
    return GoalOutcome(
        "unverified",
        describe(best.changes) if best.changes else best.draft.answer,
        doubts=doubts,
        best_attempt=best.number,
        can_keep_trying=not loop.attempts.settled,
        changed=tuple(best.changes.paths),
    )


def _untouched(desk: Desk, brief: Brief, changes: ChangeSet) -> list[str]:
    """Words can sound as if work was done."""
    route = brief.route
    if route.kind == "edit" and len(route.named) > 1:
        left = [p for p in route.named if p not in {*changes.paths, *brief.checks.protected}]
        return [f"Not changed: {', '.join(left)}."] if left else []
    only_talk = route.kind in ("chat", "explore") and not changes and not asks(brief.goal)
    expected = desk.request.mode == "do" and desk.request.folder
    return ["No file was changed."] if only_talk and expected else []


def describe(changes: ChangeSet) -> str:
    """What was done, told from the disk and never from the model's words."""
    sentences = []
    for kind, verb in [("added", "Created"), ("modified", "Changed"), ("deleted", "Removed")]:
        paths = [change.path for change in changes if change.kind == kind]
        if paths:
            listed = ", ".join(paths) if len(paths) <= _MOST_NAMED else count_of(len(paths), "file")
            sentences.append(f"{verb} {listed}.")
    return " ".join(sentences)


def _why_it_failed(best: Attempt, attempts: int) -> str:
    finding = best.findings[0]
    return (
        f"No result passed the checks in {count_of(attempts, 'attempt')}. "
        f"The best one failed “{finding.name}”:\n{cut_middle(finding.happened, 150)}"
    )
