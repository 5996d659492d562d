"""A goal's attempts so far: which is best, and whether more are needed."""

import textwrap
from dataclasses import dataclass

from thrice.agent.approaches.base import Approach, Draft
from thrice.agent.approaches.oversights import NAMED_ROWS
from thrice.agent.approaches.plans import Plan
from thrice.agent.loop.agreement import same_answer, same_changes
from thrice.events import CheckResult
from thrice.workspace import ChangeSet, Snapshot

_TRIES_AT_A_RULE = 3


@dataclass(frozen=True)
class Attempt:
    number: int
    approach: Approach
    draft: Draft
    changes: ChangeSet
    snapshot: Snapshot
    results: tuple[CheckResult, ...]

    @property
    def findings(self) -> tuple[CheckResult, ...]:
        return tuple(result for result in self.results if not result.passed)

    @property
    def missed_rows(self) -> tuple[CheckResult, ...]:
        return tuple(sign for sign in self.draft.suspicions if sign.name == NAMED_ROWS)

    @property
    def only_moves(self) -> bool:
        """A script that moves a file computes nothing for a second solution to confirm."""
        gone = sorted(change.before or b"" for change in self.changes if change.kind == "deleted")
        come = sorted(change.after or b"" for change in self.changes if change.kind == "added")
        return (
            bool(self.draft.script) and len(gone) == 1 and len(self.changes) == 2 and gone == come
        )

    def agrees_with(self, other: "Attempt") -> bool:
        if self.changes or other.changes:
            return same_changes(self.changes, other.changes)
        return same_answer(self.draft.answer, other.draft.answer)

    def repeats(self, other: "Attempt") -> bool:
        mine = (self.changes.fingerprint, self.draft.answer, self.draft.script)
        return mine == (other.changes.fingerprint, other.draft.answer, other.draft.script)

    @property
    def outline(self) -> str:
        parts = [self.draft.answer]
        for change in self.changes[:3]:
            lines = change.unified().splitlines()[2:200]
            added = " ⏎ ".join(line[1:] for line in lines if line.startswith("+"))
            parts.append(f"{change.path} {change.kind}{': ' if added else ''}{added}")
        return "; ".join(textwrap.shorten(part, 120, placeholder=" …") for part in parts if part)


class Attempts:
    def __init__(self, plan: Plan, needs_agreement: bool) -> None:
        self.all: list[Attempt] = []
        self._plan = plan
        self._needs_agreement = needs_agreement

    @property
    def clean(self) -> list[Attempt]:
        return [attempt for attempt in self.all if not attempt.findings]

    @property
    def best(self) -> Attempt:
        """The fewest findings, then the best supported, then the earliest."""

        def rank(attempt: Attempt) -> tuple[int, ...]:
            failed_checks = sum(finding.source == "user_check" for finding in attempt.findings)
            honest = len(attempt.findings) == failed_checks
            allies = len(self.allies(attempt))
            brevity = -len(attempt.draft.answer) if allies else 0
            # A suspect answer may be right if two others share it. A suspect file seldom is, nor
            # a figure that leaves the goal's rows unpicked: such attempts share one oversight.
            penalty = 9 if attempt.changes or attempt.missed_rows else 3
            support = 2 * allies - bool(attempt.draft.suspicions) * penalty
            slips = len(attempt.draft.slips)
            return honest, -failed_checks, -len(attempt.findings), -slips, support, brevity

        return max(self.all, key=rank)

    @property
    def settled(self) -> bool:
        if not self.clean or (self.best.draft.slips and len(self.clean) < _TRIES_AT_A_RULE):
            return False
        if not self._needs_agreement or self.best.only_moves:
            return (
                not self.best.draft.suspicions
                or len(self.clean) > 1
                or self._passes_a_users_check()
            )
        return len(self.allies(self.best)) >= (2 if self.best.draft.suspicions else 1)

    def _passes_a_users_check(self) -> bool:
        return any(result.source == "user_check" for result in self.best.results)

    @property
    def lacks_agreement(self) -> bool:
        return self._needs_agreement and not (self.allies(self.best) or self.best.only_moves)

    @property
    def exhausted(self) -> bool:
        return len(self.all) >= self._plan.most_attempts

    @property
    def wants_another_opinion(self) -> bool:
        return not self.settled and len(self.clean) < self._plan.most_opinions

    def agreement(self, attempt: Attempt) -> tuple[CheckResult, ...]:
        """The grid's cell for it. Only clean attempts are compared."""
        others = [other for other in self.clean if other is not attempt]
        if not self._needs_agreement or attempt.findings or not others:
            return ()
        allies = self.allies(attempt)
        said = [f"Attempt {other.number} gave: {other.outline}" for other in allies or others]
        result = CheckResult(
            name="Agrees with another attempt",
            source="agreement",
            passed=bool(allies),
            expected="Solving it again, another way, gives the same result.",
            happened="\n".join([f"This gave: {attempt.outline}", *said]),
        )
        return (result,)

    def doubts(self) -> tuple[str, ...]:
        best = self.best
        doubts = [*best.draft.doubts, *(f"Not met: {slip.name}." for slip in best.draft.slips)]
        if not self._passes_a_users_check():
            doubts += [sign.happened for sign in best.draft.suspicions]
            doubts += self._rows_chosen_by_code()
        if self.lacks_agreement:
            others = dict.fromkeys(other.outline for other in self.clean if other is not best)
            disagreement = f"Other attempts disagreed. They gave: {' | '.join(others)}"
            doubts.append(disagreement if others else "No second attempt confirmed this result.")
        return tuple(doubts)

    def _rows_chosen_by_code(self) -> list[str]:
        """The model was told which rows to take, and a name in a goal need not mean its rows."""
        best = self.best
        for attempt in [] if best.missed_rows else self.all[: self.all.index(best)]:
            for sign in attempt.missed_rows:
                return [
                    f"The model was told: {sign.expected}",
                    f"An attempt that took every row gave: {attempt.outline}",
                ]
        return []

    def allies(self, attempt: Attempt) -> list[Attempt]:
        others = (other for other in self.clean if other is not attempt)
        return [other for other in others if not attempt.findings and attempt.agrees_with(other)]
