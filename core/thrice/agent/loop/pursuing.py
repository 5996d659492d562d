"""From a goal's words to its outcome: route, gather, loop, review."""

from dataclasses import dataclass, replace

from thrice.agent.approaches.plans import LOOK_UP, nothing_found
from thrice.agent.checks import CommandPasses, UserChecks
from thrice.agent.checks.built_in import SOMETHING_CHANGED
from thrice.agent.context.brief import Brief, CheckFacts
from thrice.agent.context.files import FileCache
from thrice.agent.context.gathering import gather
from thrice.agent.execution.calls import OutOfBudget
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.instructions import instructions_for
from thrice.agent.goal.languages import is_chinese
from thrice.agent.learning.solutions.noting import note_solution
from thrice.agent.learning.solutions.reusing import Reuse, reuse_for, unrouted
from thrice.agent.loop.attempts import Attempt
from thrice.agent.loop.reviewing import review_attempt, review_files
from thrice.agent.loop.rounds import GoalLoop
from thrice.agent.routing import Situation, asks, route
from thrice.events import CheckResult, Source, Status
from thrice.memory import Recalled
from thrice.text import count_of, cut_middle
from thrice.workspace import ChangeSet

_MOST_NAMED = 6
_VERBS = {
    "added": ("Created", "已创建"),
    "modified": ("Changed", "已修改"),
    "deleted": ("Removed", "已删除"),
}


@dataclass(frozen=True)
class Goal:
    text: str
    checks: UserChecks
    before: tuple[CheckResult, ...] = ()  # what the checks said as the goal began
    memories: tuple[Recalled, ...] = ()
    earlier: str = ""  # the questions before this goal, with their answers
    carried: tuple[str, ...] = ()  # the files that the goal before it was about

    @property
    def confirms(self) -> bool:
        """Whether a check of the user's fails, so that passing it will mean something."""
        return any(not result.passed for result in self.before)


@dataclass(frozen=True)
class GoalOutcome:
    status: Status  # the run decides whether the user's checks make it verified
    answer: str
    sources: tuple[Source, ...] = ()
    doubts: tuple[str, ...] = ()
    best_attempt: int | None = None
    can_keep_trying: bool = False
    changed: tuple[str, ...] = ()


def pursue(run: RunContext, goal: Goal) -> GoalOutcome:
    run.caller.start_goal()
    sources: tuple[Source, ...] = ()
    try:
        if run.request.mode == "review":
            return GoalOutcome("unverified", *review_files(run, goal.text))
        brief, outputs = _unrouted_brief(run, goal), tuple[str, ...]()
        if reuse := reuse_for(run, brief, checked=goal.confirms):
            if outcome := _by_saved_script(run, goal, reuse):
                return outcome
            outputs = reuse.brief.route.new
        brief = _routed(run, goal, brief, outputs)
        sources = brief.sources
        return replace(_attempt(run, goal, brief), sources=sources)
    except (CannotDo, OutOfBudget) as error:
        tired = isinstance(error, OutOfBudget)
        return GoalOutcome("failed", str(error), sources, can_keep_trying=tired)


def _unrouted_brief(run: RunContext, goal: Goal) -> Brief:
    folder = FileCache(run.workspace, run.reader, run.stop)
    checks = run.request.done_when if goal.before else ()
    commands = [check.command for check in checks if isinstance(check, CommandPasses)]
    facts = CheckFacts(
        text=goal.checks.check_text,
        wishes=tuple(c.describe() for c in checks if not isinstance(c, CommandPasses)),
        failure="\n".join(result.happened for result in goal.before if not result.passed),
        protected=frozenset(goal.checks.protected),
        mentions="\n".join(f"`{command}` must pass." for command in commands),
    )
    request, persona = run.request, run.request.persona
    standing = (
        *(persona.constraints if persona else ()),
        instructions_for(run.services, request.folder),
    )
    return Brief(
        goal.text,
        unrouted(run, goal.text),
        folder,
        memories=goal.memories,
        earlier=goal.earlier,
        checks=facts,
        role=persona.role if persona else "",
        constraints=tuple(filter(None, standing)),
        corrections=request.corrections,
    )


def _routed(run: RunContext, goal: Goal, brief: Brief, outputs: tuple[str, ...]) -> Brief:
    """`outputs` are known to be written anew, even where last month's are still there."""
    failing = bool(brief.checks.mentions and brief.checks.failure)
    must_change = failing and not (goal.carried and asks(goal.text))
    remembered = " ".join(f"{m.entry.source.path} {m.entry.text}" for m in goal.memories)
    files = [path for path in brief.folder.files if path not in outputs]
    situation = Situation(files, goal.checks.protected, goal.carried, remembered, must_change)
    return gather(run, replace(brief, route=route(run, goal.text, situation)))


def _by_saved_script(run: RunContext, goal: Goal, reuse: Reuse) -> GoalOutcome | None:
    """None if anything speaks against its result, and then the model starts afresh."""
    if reuse.obstacle:
        run.recorder.step(f"The saved script does not fit. {reuse.obstacle}", ok=False)
        return None
    brief = gather(run, reuse.brief)
    loop = GoalLoop(run, brief, goal.checks, checked=goal.confirms)
    best, attempts = loop.run(), loop.attempts
    if [finding.name for finding in best.findings] == [SOMETHING_CHANGED] and brief.route.new:
        answer = f"Up to date already: {', '.join(brief.route.new)}."
        return GoalOutcome("unverified", answer, brief.sources, best_attempt=best.number)
    suspect = best.draft.suspicions and not (run.request.job or goal.confirms)
    if best.findings or suspect or attempts.lacks_agreement:
        run.recorder.step("The saved script did not hold, so the model is asked", ok=False)
        run.workspace.restore(brief.folder.start)
        return None
    doubts = attempts.doubts()
    if not (reuse.solution.confirmed or goal.confirms or run.request.job):
        doubts += ("No second attempt confirmed this result.",)
    note_solution(run, brief, attempts, checked=goal.confirms or reuse.solution.confirmed)
    _require_folder(run, best)
    outcome = _met(brief, best, doubts, can_keep_trying=bool(doubts))
    return replace(outcome, sources=brief.sources)


def _attempt(run: RunContext, goal: Goal, brief: Brief) -> GoalOutcome:
    confirms = goal.confirms
    loop = GoalLoop(run, brief, goal.checks, checked=confirms)
    best = loop.run()
    if best.findings:
        unfound = (
            brief.route.kind == "lookup" and LOOK_UP in loop.plan.approaches and not goal.before
        )
        why = _why_it_failed(best, len(loop.attempts.all), goal.text)
        answer = str(nothing_found(goal.text)) if unfound else why
        return GoalOutcome("failed", answer, best_attempt=best.number, can_keep_trying=True)
    doubts = (*loop.attempts.doubts(), *_untouched(run, brief, best.changes))
    by_opinion = not (confirms or loop.plan.computed or LOOK_UP in loop.plan.approaches)
    wanted = run.request.angles or (by_opinion and "review" not in run.request.spare)
    _require_folder(run, best)
    note_solution(run, brief, loop.attempts, checked=confirms)
    if run.request.careful and wanted:
        best = review_attempt(run, loop, goal.text)
    return _met(brief, best, doubts, can_keep_trying=not loop.attempts.settled)


def _require_folder(run: RunContext, best: Attempt) -> None:
    if best.changes and run.request.folder is None:
        raise CannotDo("There is no folder to save the result in.", "Open one, and try again.")


def _met(
    brief: Brief, best: Attempt, doubts: tuple[str, ...], *, can_keep_trying: bool
) -> GoalOutcome:
    return GoalOutcome(
        "unverified",
        describe(best.changes, brief.goal) if best.changes else best.draft.answer,
        doubts=doubts,
        best_attempt=best.number,
        can_keep_trying=can_keep_trying,
        changed=tuple(best.changes.paths),
    )


def _untouched(run: RunContext, brief: Brief, changes: ChangeSet) -> list[str]:
    """Words can sound as if work was done."""
    route = brief.route
    if route.kind == "edit" and len(route.named) > 1:
        left = [p for p in route.named if p not in {*changes.paths, *brief.checks.protected}]
        return [f"Not changed: {', '.join(left)}."] if left else []
    talks = route.kind in ("chat", "explore") or route.may_be_a_chore
    only_talk = talks and not changes and not asks(brief.goal)
    expected = run.request.mode == "do" and run.request.folder
    return ["No file was changed."] if only_talk and expected else []


def describe(changes: ChangeSet, goal: str = "") -> str:
    """What was done, told from the disk and never from the model's words."""
    sentences = []
    for kind, (verb, chinese) in _VERBS.items():
        paths = [change.path for change in changes if change.kind == kind]
        if paths and is_chinese(goal):
            listed = "、".join(paths) if len(paths) <= _MOST_NAMED else f"{len(paths)} 个文件"
            sentences.append(f"{chinese} {listed}。")
        elif paths:
            listed = ", ".join(paths) if len(paths) <= _MOST_NAMED else count_of(len(paths), "file")
            sentences.append(f"{verb} {listed}.")
    return " ".join(sentences)


def _why_it_failed(best: Attempt, attempts: int, goal: str) -> str:
    finding = best.findings[0]
    if is_chinese(goal):
        happened = cut_middle(finding.happened, 150)
        return (
            f"尝试了 {attempts} 次，都没有通过检查。最好的一次未通过“{finding.name}”：\n{happened}"
        )
    return (
        f"No result passed the checks in {count_of(attempts, 'attempt')}. "
        f"The best one failed “{finding.name}”:\n{cut_middle(finding.happened, 150)}"
    )
