"""A goal's attempts so far: which is best, and whether more are needed."""

import textwrap
from dataclasses import dataclass
from functools import cached_property

from thrice.agent.checks.hints import NOTHING_LOST
from thrice.agent.context.material import Material
from thrice.agent.loop.agreement import same_answer, same_changes, wording_of
from thrice.agent.strategies.base import Draft, Strategy
from thrice.agent.strategies.run_code import MISREAD
from thrice.events import CheckResult
from thrice.messages import joined, msg
from thrice.workspace import ChangeSet, Snapshot

UNSURE_CHECK = msg("The check is unchanged")
_TRIES_AT_A_FLAW = 3
_MOST_OPINIONS = 4


@dataclass(frozen=True, eq=False)
class Attempt:
    number: int
    strategy: Strategy
    meant_to_change: bool
    material: Material
    draft: Draft
    changes: ChangeSet
    snapshot: Snapshot
    results: tuple[CheckResult, ...]

    def _failed(self, *sources: str) -> tuple[CheckResult, ...]:
        return tuple(each for each in self.results if not each.passed and each.source in sources)

    @property
    def findings(self) -> tuple[CheckResult, ...]:
        return self._failed("user", "user_check", "built_in")

    @property
    def hints(self) -> tuple[CheckResult, ...]:
        return self._failed("hint")

    @property
    def slips(self) -> tuple[CheckResult, ...]:
        """Against the user's rules."""
        return self._failed("rule")

    @property
    def losses(self) -> tuple[CheckResult, ...]:
        """The hints that neither a check nor agreement can outweigh."""
        return tuple(
            hint for hint in self.hints if hint.name in (NOTHING_LOST, MISREAD, UNSURE_CHECK)
        )

    @cached_property
    def wording(self) -> str:
        return wording_of(self.draft.reply, self.draft.script)

    @property
    def way(self) -> str:
        """Two that were shown one example make the same mistake, however they word it."""
        return self.draft.pattern or self.wording

    @property
    def outline(self) -> str:
        if self.draft.rows:
            return textwrap.shorten(self.draft.rows[:500], 120, placeholder=" …")
        parts = [] if self.changes else [self.draft.answer]
        parts += [f"{old} moved to {new}" for old, new in self.changes.moves[:2]]
        for change in self.changes.edits[:3]:
            lines = change.unified().splitlines()[2:200]
            added = " ⏎ ".join(line[1:] for line in lines if line.startswith("+"))
            parts.append(f"{change.path} {change.kind}{': ' if added else ''}{added}")
        return "; ".join(textwrap.shorten(part, 120, placeholder=" …") for part in parts if part)


class Attempts:
    def __init__(self, goal: str, *, is_checked: bool, may_compare: bool) -> None:
        self.all: list[Attempt] = []
        self.is_checked = is_checked  # a check of the user's failed before
        self.is_proven = False  # its script was confirmed on other data
        self._goal, self._may_compare = goal, may_compare and not is_checked
        self._agreeing: dict[tuple[int, int], bool] = {}

    @property
    def clean(self) -> list[Attempt]:
        return [attempt for attempt in self.all if not attempt.findings]

    @property
    def best(self) -> Attempt:
        """The fewest findings, then the best supported, then the least destructive or earliest."""

        def rank(attempt: Attempt) -> tuple[float, ...]:
            failed_checks = sum(finding.source == "user_check" for finding in attempt.findings)
            honest = len(attempt.findings) == failed_checks
            flaws = len(attempt.slips) + len(attempt.losses)
            merit = honest, -failed_checks, -len(attempt.findings), -flaws, self._support(attempt)
            return *merit, not attempt.changes.lost

        return max(self.all, key=rank)

    def _support(self, attempt: Attempt) -> float:
        """Each solution has a vote. A repeat counts for less, and so does one with a hint."""
        side = sorted([attempt, *self.allies(attempt)], key=self.all.index)
        ways = [each.way for each in side]
        votes = sum(
            (0.4 if each.hints else 1)
            * (0.3 if each.way in ways[:place] or self.is_a_repeat(each) else 1)
            for place, each in enumerate(side)
        )
        return round(votes - 0.01 * len(attempt.hints), 3)

    @property
    def compares(self) -> bool:
        """Whether the best result is one that a second solution can confirm."""
        best = self.best
        moved = [path for move in best.changes.moves for path in move]
        # One move between two names in the goal leaves nothing to compute.
        is_one_move = (
            len(moved) == 2 and not best.changes.edits and all(p in self._goal for p in moved)
        )
        return self._may_compare and best.strategy.exact and not is_one_move

    @property
    def settled(self) -> bool:
        best, tries = self.best, len(self.clean)
        # No other attempt could leave alone the very file that is to be edited.
        is_on_target = set(best.changes.paths) <= set(best.material.targets)
        losses = [each for each in best.losses if not (is_on_target and each.name == UNSURE_CHECK)]
        if best.findings or ((best.slips or losses) and tries < _TRIES_AT_A_FLAW):
            return False
        if not self.compares:
            return self.is_checked or not best.hints or tries > 1
        # One witness, and one more each for a hint against it and for several rivals.
        needed = 1 + bool(best.hints) + (len(self.rivals(best)) > 1)
        is_confirmed = len(self.witnesses(best)) >= needed
        is_unopposed = len(self.allies(best)) > 1 and not self.rivals(best)
        return is_confirmed or is_unopposed or tries >= _MOST_OPINIONS

    def allies(self, attempt: Attempt) -> list[Attempt]:
        others = [] if attempt.findings else [other for other in self.clean if other is not attempt]
        return [other for other in others if self._agree(attempt, other)]

    def witnesses(self, attempt: Attempt) -> list[Attempt]:
        """The allies that came to it in another way. Two that are both suspect share one slip."""
        ways = {
            ally.way: ally
            for ally in self.allies(attempt)
            if not (ally.hints and attempt.hints) and ally.wording != attempt.wording
        }
        ways.pop(attempt.way, None)
        return list(ways.values())

    def rivals(self, attempt: Attempt) -> list[Attempt]:
        return [
            other
            for other in self.clean
            if other is not attempt and not self._agree(attempt, other)
        ]

    def is_a_repeat(self, attempt: Attempt) -> bool:
        before = self.all[: self.all.index(attempt)]
        own = (attempt.wording, attempt.draft.answer, attempt.changes)
        return any(own == (other.wording, other.draft.answer, other.changes) for other in before)

    def agreement(self, attempt: Attempt) -> tuple[CheckResult, ...]:
        """The grid's cell for it. Only clean attempts are compared."""
        others = [other for other in self.clean if other is not attempt]
        if attempt.findings or not (others and self.compares):
            return ()
        allies = self.allies(attempt)
        said = [
            msg("Attempt {number} gave: {outline}", number=other.number, outline=other.outline)
            for other in allies or others
        ]
        result = CheckResult(
            name=msg("Agrees with another attempt"),
            source="agreement",
            passed=bool(allies),
            expected=msg("Solving it again, another way, gives the same result."),
            happened=joined("\n", [msg("This gave: {outline}", outline=attempt.outline), *said]),
        )
        return (result,)

    def _agree(self, one: Attempt, other: Attempt) -> bool:
        key = (min(one.number, other.number), max(one.number, other.number))
        if one.draft.rows and other.draft.rows:
            return one.draft.rows == other.draft.rows
        if key not in self._agreeing:
            self._agreeing[key] = (
                same_changes(one.changes, other.changes, self._goal)
                if one.changes or other.changes
                else same_answer(one.draft.answer, other.draft.answer, self._goal)
            )
        return self._agreeing[key]
