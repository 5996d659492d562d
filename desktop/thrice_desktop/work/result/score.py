"""A run's score, and what it is made of."""

from PySide6.QtWidgets import QGridLayout, QProgressBar

from thrice.events import RunFinished
from thrice.reflection.records import Score
from thrice_desktop.widgets import Disclosure, Label, Panel, clear, column, translate


class ScoreCard(Disclosure):
    def __init__(self) -> None:
        grid, spent = QGridLayout(), Label(role="small", wrap=True)
        basis = translate("ScoreCard", "Worked out from the record, not from the model's opinion.")
        body = Panel(column(grid, spent, Label(basis, "small", wrap=True), margins=(30, 0, 8, 4)))
        super().__init__("", lambda: body, icon="gauge", role="muted")
        self._grid, self._spent = grid, spent
        self.header.setAccessibleName(self.tr("Score"))
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(12)
        self.hide()

    def show_score(self, score: Score, end: RunFinished) -> None:
        names = {
            "goals": self.tr("Goals met"),
            "steps": self.tr("Useful steps"),
            "cost": self.tr("Low cost"),
            "recovery": self.tr("Quick recovery"),
            "feedback": self.tr("Your feedback"),
        }
        self.title.setText(self.tr("Score: {0} of 100").format(round(100 * score.total)))
        clear(self._grid)
        for line, (name, value) in enumerate(score.parts.items()):
            bar = QProgressBar(textVisible=False, value=round(100 * value))
            bar.setAccessibleName(names.get(name, name))
            weight = self.tr("counts {0}%").format(round(100 * score.weights[name]))
            cells = (
                Label(bar.accessibleName()),
                bar,
                Label(str(bar.value())),
                Label(weight, "small"),
            )
            for place, cell in enumerate(cells):
                self._grid.addWidget(cell, line, place)
        usage = end.usage
        self._spent.setText(
            self.tr("Model calls: {0}. Tokens read: {1}. Tokens written: {2}.").format(
                usage.calls, f"{usage.prompt_tokens:,}", f"{usage.output_tokens:,}"
            )
        )
        self.show()
