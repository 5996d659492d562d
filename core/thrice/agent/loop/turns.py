"""Which strategy goes next, how hot, and with what feedback."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material, report
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.tooling import allows
from thrice.agent.goal.goal import ANSWERS, CHANGES
from thrice.agent.loop.attempts import Attempt, Attempts
from thrice.agent.strategies import extract, present
from thrice.agent.strategies.base import Strategy, Turn
from thrice.agent.strategies.compute import QUERY, SCRIPT, SHELL
from thrice.agent.strategies.edit import AFRESH, EDIT
from thrice.agent.strategies.line_repair import LINES
from thrice.agent.strategies.mutate import MUTATE
from thrice.agent.strategies.read import READ, READ_EACH
from thrice.agent.strategies.reply import REASON, RECALL, REPLY
from thrice.agent.strategies.steps import STEPS
from thrice.agent.strategies.tool import strategies_for
from thrice.agent.strategies.write import WRITE
from thrice.documents import is_table
from thrice.events import Reason, Work

# How well each strategy serves each work. The goal's odds do the rest.
_SERVES: dict[Work, dict[Strategy, float]] = {
    "find": {READ_EACH: 1.5, READ: 1, RECALL: 0.3, QUERY: 0.4, SCRIPT: 0.1},
    "calculate": {QUERY: 1, SCRIPT: 0.9, SHELL: 0.7, REASON: 0.55, READ: 0.15},
    "reply": {REPLY: 1},
    "process": {SCRIPT: 1, QUERY: 0.8, SHELL: 0.8},
    "edit": {EDIT: 1, LINES: 0.75, MUTATE: 0.7, AFRESH: 0.6, WRITE: 0.5, SCRIPT: 0.15},
    "write": {WRITE: 1, SCRIPT: 0.15},
}
# A figure that texts state, or that follows from what they state, is not one to count.
_IN_TEXTS: dict[Strategy, float] = {READ: 0.8, REASON: 0.7, SCRIPT: 0.5, SHELL: 0.3}
# A script loads every table that it is shown, where a query names only those that it needs.
_IN_MANY_TABLES: dict[Strategy, float] = {QUERY: 1, SCRIPT: 0.18}
_IN_A_FORM: dict[Strategy, float] = {QUERY: 1, SCRIPT: 0.07}  # a script only if no query runs
_FEW_TABLES = 3
_SURELY_A_COUNT = 0.8
_METHODS = {"query": QUERY, "script": SCRIPT, "read": READ}
_AS_THE_NEAREST_EXAMPLE, _AS_THE_USERS_OWN = 1.4, 2.2
_FADING = 0.45  # what is left of a strategy's claim after each go
_LEAST_SHARE = 0.12  # of the best strategy's claim, to give a second opinion
# Beyond these odds of a change, an answer is only talk, and a change is an accident.
SURELY_A_CHANGE, SURELY_AN_ANSWER = 0.75, 0.2
_RETRY_TEMPERATURE, _HOTTEST = 0.55, 1.2


@dataclass(frozen=True)
class Option:
    strategy: Strategy
    changes: bool  # whether it takes the goal to ask for a change
    weight: float


@dataclass(frozen=True)
class Move:
    strategy: Strategy
    brief: Brief  # with the goal as this strategy takes it
    material: Material
    turn: Turn
    reason: Reason


def options_for(run: RunContext, brief: Brief) -> list[Option]:
    goal, chosen = brief.goal, run.settings.strategy
    takes_steps = chosen == "auto" and run.caller.info.profile.takes_steps
    if chosen == "steps" or (brief.tool and takes_steps):
        return [Option(STEPS, goal.wants_change, 1)]
    if brief.tool:
        answer, show = strategies_for(brief.tool)
        return [Option(answer, goal.wants_change, 1), Option(show, goal.wants_change, 0.5)]
    weights: dict[tuple[Strategy, bool], float] = {}
    for strategy, changes, weight in _claims(brief):
        weights[strategy, changes] = weights.get((strategy, changes), 0) + weight
    if takes_steps and run.request.folder:
        weights[STEPS, goal.wants_change] = 0.5 * max(weights.values())
    if special := present.strategy_for(run, brief) or extract.strategy_for(run, brief):
        weights[special, True] = 2 * max(weights.values())
    only = run.request.replay.only if run.request.replay else ()
    needs = {QUERY: "run_python", SCRIPT: "run_python", SHELL: "run_shell"}
    return [
        Option(strategy, changes, weight)
        for (strategy, changes), weight in weights.items()
        if (strategy not in needs or allows(run, needs[strategy]))
        and (not only or strategy.name in only)
    ]


def _claims(brief: Brief) -> Iterator[tuple[Strategy, bool, float]]:
    goal = brief.goal
    paths = goal.files or brief.folder.visible
    on_tables = bool(paths) and all(map(is_table, paths))
    nearest = next((_METHODS[e.method] for e in brief.examples if e.method in _METHODS), None)
    is_learned = any(e.source and e.method in _METHODS for e in brief.examples[:1])
    lead = _AS_THE_USERS_OWN if is_learned else _AS_THE_NEAREST_EXAMPLE
    for work, odds in goal.odds.items():
        changes = work in CHANGES
        if goal.change_odds < SURELY_AN_ANSWER if changes else goal.change_odds > SURELY_A_CHANGE:
            continue
        if work == "reply" and goal.work != "reply" and odds < 0.25:
            continue  # talk would stand in for what could not be found
        # Code reads a table, and not the model.
        serving = _SERVES["calculate" if on_tables and work == "find" else work]
        if work == "calculate" and _is_about_texts(brief):
            serving = _IN_TEXTS
        if work in ("find", "calculate") and on_tables and len(paths) > _FEW_TABLES:
            serving = _IN_MANY_TABLES
        serving = _IN_A_FORM if goal.form else serving
        for strategy, share in serving.items():
            if not (on_tables and strategy is REASON):
                yield (strategy, changes, odds * share * (lead if strategy is nearest else 1))
        if on_tables and work == "find":
            yield RECALL, False, odds * 0.1


def _is_about_texts(brief: Brief) -> bool:
    paths = brief.goal.files or brief.folder.visible
    like_a_count = brief.examples[0].method == "script" and not brief.examples[0].has_tables
    is_a_count = like_a_count and brief.goal.odds["calculate"] > _SURELY_A_COUNT
    return bool(paths) and not (is_a_count or brief.goal.folders or any(map(is_table, paths)))


class Turns:
    def __init__(
        self, run: RunContext, brief: Brief, options: Sequence[Option], attempts: Attempts
    ) -> None:
        self.obstacle: CannotDo | None = None  # why the likeliest strategy could not begin
        self._run, self._brief, self._attempts = run, brief, attempts
        self._options = list(options)
        self._gathered: dict[tuple[Callable[..., Material], bool], Material] = {}
        self._suiting: set[Option] = set()
        self._bare: dict[Option, list[bool]] = {}
        self._reported: list[Material] = []

    def next(self) -> Move | None:
        """None when no strategy has anything new to offer."""
        while open_ones := [option for option in self._options if self._is_open(option)]:
            option = max(open_ones, key=self._claim)
            brief = replace(
                self._brief,
                goal=self._brief.goal.limited_to(CHANGES if option.changes else ANSWERS),
            )
            if (material := self._material(option, brief)) is not None:
                return Move(
                    option.strategy, brief, material, self._turn(option), self._reason(option)
                )
            self._options.remove(option)
        return None

    def _own(self, option: Option) -> list[Attempt]:
        made = self._attempts.all
        return [
            a for a in made if a.strategy is option.strategy and a.meant_to_change == option.changes
        ]

    def _claim(self, option: Option) -> float:
        own = self._own(option)
        # A small model often writes the bug again, and will do so as long as it is shown it.
        in_vain = bool(own and self._brief.checks.failure and option.strategy is EDIT)
        return option.weight * _FADING ** (len(own) // option.strategy.stint + in_vain)

    def _is_open(self, option: Option) -> bool:
        own, attempts = self._own(option), self._attempts
        # Against a check, a further sample is cheap and may yet pass.
        patience = 4 if self._brief.checks.failure else 2
        is_stuck = len(own) > patience and all(map(attempts.is_a_repeat, own[-patience:]))
        if is_stuck or len(own) >= option.strategy.most:
            return False
        if not attempts.clean:
            return True
        best = attempts.best
        is_fit = option.weight >= _LEAST_SHARE * max(each.weight for each in self._options)
        compares = option.strategy.exact and option.changes == bool(best.changes)
        return is_fit and (compares or bool(best.hints or best.slips))

    def _material(self, option: Option, brief: Brief) -> Material | None:
        run, key = self._run, (option.strategy.gather, option.changes)
        run.recorder.attempt = None
        run.workspace.restore(brief.folder.start)
        try:
            if key not in self._gathered:
                self._gathered[key] = option.strategy.gather(run, brief)
        except CannotDo as error:
            if not (self._attempts.all or option.changes):
                raise  # the question's file cannot be read
            self.obstacle = self.obstacle or error
            return None
        material = self._gathered[key]
        if option not in self._suiting and not option.strategy.suits(run, brief, material):
            return None
        self._suiting.add(option)
        if material not in self._reported:
            self._reported.append(material)
            report(run, brief, material)
        return material

    def _turn(self, option: Option) -> Turn:
        """A repair and a fresh sample take turns."""
        own, made = self._own(option), self._attempts.all
        # Another strategy's slips would only confuse, but the user's word holds for all.
        users = [f for f in made[-1].findings if f.source == "user"] if made else []
        last = next(
            (a for a in reversed(own) if a.draft.reply or a.changes or a.draft.answer), None
        )
        findings = (*users, *((last.findings or last.slips or last.hints) if last else ()))
        reply = last.draft.reply if last else ""
        is_wanted = not self._attempts.clean or last is self._attempts.best
        repairs = bool(findings and reply) and is_wanted and len(own) % 3 == 1
        # A small model copies an example even where it does not fit, so every other go has none.
        before = self._bare.setdefault(option, [])
        is_bare = bool(made)
        if before:
            is_bare = before[-1] if repairs else not before[-1]
        is_bare &= option.strategy.alternates
        is_new = not before or (is_bare not in before and option.strategy.alternates)
        before.append(is_bare)
        seed = self._run.request.earlier_attempts + len(made)
        findings = tuple(dict.fromkeys(findings))
        temperature = self._temperature(option, is_new=is_new)
        return Turn(temperature, seed, len(own), findings, reply, repairs, is_bare)

    def _temperature(self, option: Option, *, is_new: bool) -> float:
        """A strategy that repeats itself runs hotter."""
        if (chosen := self._run.temperature) is not None:
            return chosen
        if is_new and not self._run.request.earlier_attempts:
            return option.strategy.temperature
        repeats = sum(map(self._attempts.is_a_repeat, self._own(option)))
        return min(_RETRY_TEMPERATURE + 0.25 * repeats, _HOTTEST)

    def _reason(self, option: Option) -> Reason:
        attempts = self._attempts
        if attempts.clean:
            return "improve" if attempts.best.hints or attempts.best.slips else "confirm"
        if not attempts.all:
            return "first"
        return "retry" if attempts.all[-1].strategy is option.strategy else "switch"
