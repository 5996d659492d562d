"""One goal's attempts and findings as a table."""

from dataclasses import dataclass, field
from typing import get_args

from PySide6.QtCore import QAbstractTableModel, Qt

from thrice.events import AttemptJudged, AttemptStarted, CheckResult, FindingSource
from thrice_desktop.widgets import ROOT, Index, tooltip

CheckKey = tuple[FindingSource, str]


@dataclass
class Attempt:
    number: int
    round: int
    approach: str = ""
    judged: AttemptJudged | None = None
    results: dict[CheckKey, CheckResult] = field(default_factory=dict)

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.results.values())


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
            self.attempts.append(attempt := Attempt(event.attempt, event.round))
        if isinstance(event, AttemptStarted):
            attempt.approach = event.approach
        else:
            attempt.judged, self.best = event, event.best_attempt
            for result in event.results:
                key = (result.source, result.name)
                # Where one check speaks twice, its finding must not hide behind its pass.
                if key not in attempt.results or attempt.results[key].passed:
                    attempt.results[key] = result
            self.checks += [key for key in attempt.results if key not in self.checks]
            self.checks.sort(key=lambda key: get_args(FindingSource).index(key[0]))
        self.endResetModel()

    def finish(self, best: int | None) -> None:
        """An attempt that was never judged has no column."""
        self.beginResetModel()
        self.attempts = self.judged()
        self.best = best or self.best
        self.endResetModel()

    def judged(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.judged]

    def attempt(self, number: int | None) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.number == number), None)

    def result(self, index: Index) -> CheckResult | None:
        return self.attempts[index.column()].results.get(self.checks[index.row()])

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
