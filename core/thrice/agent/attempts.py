"""A goal's attempts so far: which is best, and whether more are needed."""

from dataclasses import dataclass

from thrice.agent.agreement import same_answer, same_changes
from thrice.agent.approaches.base import Approach, Draft, Turn
from thrice.agent.approaches.plans import Plan
from thrice.events import CheckResult
from thrice.text import cut_middle
from thrice.workspace import ChangeSet, Snapshot

RETRY_TEMPERATURE = 0.8
_HOTTEST = 1.2
_REPEATS_BEFORE_RETIRING = 2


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

    def agrees_with(self, other: "Attempt") -> bool:
        if self.changes or other.changes:
            return same_changes(self.changes, other.changes)
        return same_answer(self.draft.answer, other.draft.answer)

    def repeats(self, other: "Attempt") -> bool:
        mine = (self.changes.fingerprint, self.draft.answer, self.draft.script)
        return mine == (other.changes.fingerprint, other.draft.answer, other.draft.script)

    @property
    def outline(self) -> str:
        added = [line[1:] for line in self.changes.unified().splitlines() if line[:2] != "++"]
        return cut_middle(self.draft.answer or "\n".join(added), 60)


class Attempts:
    def __init__(self, plan: Plan, needs_agreement: bool, earlier: int, temperature: float | None):
        self.all: list[Attempt] = []
        self._plan = plan
        self._needs_agreement = needs_agreement
        self._earlier = earlier
        self._temperature = temperature

    @property
    def clean(self) -> list[Attempt]:
        return [attempt for attempt in self.all if not attempt.findings]

    @property
    def best(self) -> Attempt:
        """The fewest findings, then the most agreement, then the earliest."""

        def rank(attempt: Attempt) -> tuple[bool, int, int, int]:
            failed_checks = sum(finding.source == "user_check" for finding in attempt.findings)
            honest = len(attempt.findings) == failed_checks
            return honest, -failed_checks, -len(attempt.findings), len(self._allies(attempt))

        return max(self.all, key=rank)

    @property
    def settled(self) -> bool:
        return bool(self.clean) and (not self._needs_agreement or bool(self._allies(self.best)))

    def agreement(self, attempt: Attempt) -> tuple[CheckResult, ...]:
        """The grid's cell for it. Only clean attempts are compared."""
        others = [other for other in self.clean if other is not attempt]
        if not self._needs_agreement or attempt.findings or not others:
            return ()
        allies = self._allies(attempt)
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
        if self.settled or best.findings:
            return best.draft.doubts
        others = "; ".join(other.outline for other in self.clean if other is not best)
        doubt = f"Other attempts disagreed. They gave: {others}" if others else ""
        return (*best.draft.doubts, doubt or "No second attempt confirmed this result.")

    def next(self) -> tuple[Approach, Turn]:
        """Approaches take turns. One that repeats itself runs hotter, and then drops out."""
        repeats = {approach: self._repeats(approach) for approach in self._plan.approaches}
        fruitful = [a for a, count in repeats.items() if count < _REPEATS_BEFORE_RETIRING]
        approach = min(fruitful or repeats, key=self._uses)
        temperature = RETRY_TEMPERATURE + 0.2 * repeats[approach]
        if not self._uses(approach) and not self._earlier:
            temperature = approach.temperature
        if self._temperature is None:
            temperature = min(temperature, _HOTTEST)
        else:
            temperature = self._temperature
        findings = self.all[-1].findings if self.all else ()
        seed = self._earlier + len(self.all)
        return approach, Turn(temperature, seed, self._uses(approach), findings)

    def _allies(self, attempt: Attempt) -> list[Attempt]:
        others = (other for other in self.clean if other is not attempt)
        return [other for other in others if not attempt.findings and attempt.agrees_with(other)]

    def _uses(self, approach: Approach) -> int:
        return sum(attempt.approach is approach for attempt in self.all)

    def _repeats(self, approach: Approach) -> int:
        return sum(
            attempt.approach is approach and any(map(attempt.repeats, self.all[:place]))
            for place, attempt in enumerate(self.all)
        )
