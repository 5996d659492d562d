"""One goal's attempts and findings as a table."""

from dataclasses import dataclass, field
from typing import get_args

from PySide6.QtCore import QAbstractTableModel, Qt

from thrice.events import AttemptJudged, AttemptStarted, CheckResult, FindingSource
from thrice_desktop.languages import in_words, result_in_words
from thrice_desktop.widgets import ROOT, Index, tooltip

CheckKey = tuple[FindingSource, str]
FACTS = ("user", "user_check", "built_in")


@dataclass
class Attempt:
    number: int
    approach: str = ""
    judged: AttemptJudged | None = None
    results: dict[CheckKey, CheckResult] = field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        """No fact objects to it."""
        facts = (each for (source, _), each in self.results.items() if source in FACTS)
        return all(each.passed for each in facts)


class CritiqueModel(QAbstractTableModel):
    """Checks are the rows, the user's first. Attempts are the columns."""

    def __init__(self) -> None:
        super().__init__()
        self.checks: list[CheckKey] = []
        self.attempts: list[Attempt] = []
        self.best: int | None = None

    def take(self, event: AttemptStarted | AttemptJudged) -> None:
        self.beginResetModel()
        attempt = self.attempt(event.attempt)
        if attempt is None:
            self.attempts.append(attempt := Attempt(event.attempt))
        if isinstance(event, AttemptStarted):
            attempt.approach = in_words(event.approach)
        else:
            attempt.judged, self.best = event, event.best_attempt
            for result in map(result_in_words, event.results):
                key = (result.source, result.name)
                # Where one check speaks twice, its finding must not hide behind its pass.
                if key not in attempt.results or attempt.results[key].passed:
                    attempt.results[key] = result
            # That a script ran says nothing about the request, so it shows only where it did not.
            telling = (k for k, r in attempt.results.items() if k[0] != "built_in" or not r.passed)
            self.checks += [key for key in telling if key not in self.checks]
            self.checks.sort(key=lambda key: get_args(FindingSource).index(key[0]))
        self.endResetModel()

    def finish(self, best: int | None) -> None:
        """An attempt that was never judged has no column."""
        self.beginResetModel()
        self.attempts = self.judged()
        self.best = best or self.best
        self.endResetModel()

    def is_starred(self, number: int) -> bool:
        """The best of attempts that all failed has earned no star."""
        best = self.attempt(self.best)
        return best is not None and best.number == number and best.is_sound

    def judged(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.judged]

    def attempt(self, number: int | None) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.number == number), None)

    def result(self, index: Index) -> CheckResult | None:
        return self.attempts[index.column()].results.get(self.checks[index.row()])

    def is_contested(self, row: int) -> bool:
        """Whether any attempt failed this check."""
        results = (attempt.results.get(self.checks[row]) for attempt in self.attempts)
        return any(result and not result.passed for result in results)

    def failed_before(self, row: int, column: int) -> int | None:
        """For a pass that mends a finding, the column of that finding."""
        results = [attempt.results.get(self.checks[row]) for attempt in self.attempts]
        if (result := results[column]) is None or not result.passed:
            return None
        for earlier in reversed(range(column)):
            if before := results[earlier]:
                return None if before.passed else earlier
        return None

    def verdict(self, result: CheckResult | None) -> str:
        if result is None:
            return self.tr("Not checked")
        return self.tr("Passed") if result.passed else self.tr("Failed")

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.checks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.attempts)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        words = self.tr("{0}, attempt {1}: {2}").format(
            self.checks[index.row()][1],
            self.attempts[index.column()].number,
            self.verdict(self.result(index)),
        )
        return tooltip(words) if role == Qt.ItemDataRole.ToolTipRole else words

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            words = self.checks[section][1]
        else:
            attempt = self.attempts[section]
            words = self.tr("Attempt {0}").format(attempt.number) + f"\n{attempt.approach}"
        return tooltip(words.strip()) if role == Qt.ItemDataRole.ToolTipRole else words
