"""From a goal's words to its outcome: read it, try it, review it."""

from dataclasses import dataclass, replace

from thrice.agent.checks import CommandPasses, UserChecks
from thrice.agent.checks.facts import SOMETHING_CHANGED
from thrice.agent.context.brief import Brief, CheckFacts
from thrice.agent.context.file_cache import FileCache
from thrice.agent.execution.calls import OutOfBudget
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.instructions import instructions_for
from thrice.agent.execution.interruptions import Unclear
from thrice.agent.goal.goal import Goal, is_question
from thrice.agent.goal.names import named_paths
from thrice.agent.learning.solutions.noting import note_solution
from thrice.agent.learning.solutions.reusing import Reuse, reuse_for
from thrice.agent.loop.alternatives import take_chosen
from thrice.agent.loop.endings import GoalOutcome, failed, met, nothing_found
from thrice.agent.loop.reviewing import review_attempt, review_files
from thrice.agent.loop.rounds import GoalLoop
from thrice.agent.loop.turns import Option, options_for
from thrice.agent.loop.understanding import guessed, understood
from thrice.agent.strategies.given import given, saved
from thrice.events import CheckResult
from thrice.memory import Recalled
from thrice.messages import msg

__all__ = ["Assignment", "GoalOutcome", "pursue"]


@dataclass(frozen=True)
class Assignment:
    """A goal's words, and what the run brings to them."""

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


def pursue(run: RunContext, task: Assignment) -> GoalOutcome:
    run.caller.start_goal()
    try:
        if run.request.mode == "review":
            return GoalOutcome("unverified", *review_files(run, task.text))
        if run.request.chosen and run.recorder.goal == 1:
            return take_chosen(run, run.request.chosen, task.checks)
        brief = _brief(run, task)
        if run.request.script:
            brief = guessed(brief.goal, brief)
            return _tried(
                run, task, brief, [Option(given(run.request.script), brief.goal.wants_change, 1)]
            )
        if reuse := reuse_for(run, brief, checked=task.confirms):
            if outcome := _by_saved_script(run, task, reuse):
                return outcome
            # Last month's results are written anew, though they are there.
            outputs, goal = reuse.brief.goal.new, brief.goal
            files = tuple(path for path in goal.files if path not in outputs)
            brief = replace(brief, goal=replace(goal, files=files, new=outputs or goal.new))
        is_failing = bool(brief.checks.commands and brief.checks.failure)
        brief = understood(
            run, brief, must_change=is_failing and not (task.carried and is_question(task.text))
        )
        if brief.memories:
            run.recorder.step(msg("Recalled {count:memory|memories}", count=len(brief.memories)))
        return _tried(run, task, brief, options_for(run, brief))
    except (CannotDo, OutOfBudget) as error:
        tired = isinstance(error, OutOfBudget)
        return GoalOutcome("failed", str(error), run.recorder.sources, can_keep_trying=tired)


def _brief(run: RunContext, task: Assignment) -> Brief:
    request, persona = run.request, run.request.persona
    folder = FileCache(run.workspace, run.reader, run.stop)
    goal = Goal.of(task.text, folder.files)
    files = tuple(dict.fromkeys([*goal.files, *request.chosen_files]))
    if not (files or goal.folders):
        files = tuple(path for path in task.carried if path in folder.files)
    standing = (
        *(persona.constraints if persona else ()),
        instructions_for(run.services, request.folder),
    )
    return Brief(
        replace(goal, files=files or Goal.of(request.plan_goal, folder.files).files),
        folder,
        memories=task.memories,
        earlier=task.earlier,
        checks=_check_facts(run, task, folder, {*files, *goal.new}),
        role=persona.role if persona else "",
        constraints=tuple(filter(None, standing)),
        corrections=request.corrections,
    )


def _check_facts(
    run: RunContext, task: Assignment, folder: FileCache, about: set[str]
) -> CheckFacts:
    checks = run.request.done_when if task.before else ()
    commands = "\n".join(
        f"`{c.command}` must pass." for c in checks if isinstance(c, CommandPasses)
    )
    # A script that the check runs is its test, whatever its name, if the goal is about another.
    scripts = [
        n.path for n in named_paths(commands, folder.visible) if n.exists and n.path not in about
    ]
    text = folder.content(scripts[0]).decode(errors="replace") if about and scripts else ""
    return CheckFacts(
        text=task.checks.check_text or text,
        wishes=tuple(check.describe() for check in checks if not isinstance(check, CommandPasses)),
        failure="\n".join(result.happened for result in task.before if not result.passed),
        protected=frozenset(task.checks.protected),
        commands=commands,
    )


def _tried(run: RunContext, task: Assignment, brief: Brief, options: list[Option]) -> GoalOutcome:
    loop = GoalLoop(run, brief, task.checks, options, checked=task.confirms)
    if not (best := loop.run()):
        raise loop.turns.obstacle or _at_a_loss(brief)
    if best.findings:
        if loop.turns.obstacle:
            raise loop.turns.obstacle
        return failed(brief, loop.attempts)
    _keep(run, brief, loop, is_confirmed=task.confirms)
    if run.request.careful and not run.request.script:
        best = review_attempt(run, loop, task.text)
    return met(brief, loop.attempts, best)


def _by_saved_script(run: RunContext, task: Assignment, reuse: Reuse) -> GoalOutcome | None:
    """None if anything speaks against its result, and then the model starts afresh."""
    if reuse.obstacle:
        run.recorder.step(
            msg("The saved script does not fit. {obstacle}", obstacle=reuse.obstacle), ok=False
        )
        return None
    brief, names = reuse.brief, (msg("Saved script"), msg("Saved second solution"))
    scripts = [saved(name, code) for name, code in zip(names, reuse.scripts, strict=False)]
    options = [Option(script, brief.goal.wants_change, 1) for script in scripts]
    loop = GoalLoop(run, brief, task.checks, options, checked=task.confirms)
    best, attempts = loop.run(), loop.attempts
    assert best
    if [finding.name for finding in best.findings] == [SOMETHING_CHANGED] and brief.goal.new:
        answer = msg("Up to date already: {paths}.", paths=", ".join(brief.goal.new))
        return GoalOutcome("unverified", answer, best.material.sources, best_attempt=best.number)
    is_vouched_for = bool(run.request.job or task.confirms)
    is_disputed = attempts.compares and len(scripts) > 1 and not attempts.allies(best)
    if best.findings or (best.hints and not is_vouched_for) or is_disputed:
        run.recorder.step(msg("The saved script did not hold, so the model is asked"), ok=False)
        run.workspace.restore(brief.folder.start)
        return None
    attempts.is_proven = is_vouched_for or reuse.solution.confirmed
    _keep(run, brief, loop, is_confirmed=task.confirms or reuse.solution.confirmed, reused=True)
    outcome = met(brief, attempts, best)
    return replace(outcome, sources=(*outcome.sources, *filter(None, [reuse.source])))


def _keep(
    run: RunContext, brief: Brief, loop: GoalLoop, *, is_confirmed: bool, reused: bool = False
) -> None:
    best = loop.attempts.best
    if best.changes and run.request.folder is None:
        raise CannotDo(
            msg("There is no folder to save the result in."), msg("Open one, and try again.")
        )
    agreeing = [best, *loop.attempts.witnesses(best)]
    scripts = {each.draft.script: each.draft.outcome for each in agreeing if each.draft.script}
    confirmed = is_confirmed or len(agreeing) > 1
    note_solution(
        run, brief, scripts, best.draft.answer, best.changes, confirmed=confirmed, reused=reused
    )


def _at_a_loss(brief: Brief) -> Exception:
    if not brief.goal.wants_change:
        return CannotDo(nothing_found(brief.goal.text))
    return Unclear(
        msg("I found no file that this goal is about."),
        msg("Name the file in the goal."),
        question=msg("Which file is this about?"),
        options=brief.folder.visible[:5],
    )
