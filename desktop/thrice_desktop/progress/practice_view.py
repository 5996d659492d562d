"""What practice has made of the tasks that went wrong, each with its solution."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.reflection.records import PracticeReport, Solved
from thrice_desktop.progress.wording import practice_in_a_sentence
from thrice_desktop.widgets import Action, Button, Card, Label, Panel, column, line, row

_SHOWN_AT_FIRST = 5


class PracticeCard(Panel):
    forget_wanted = Signal(object)

    def __init__(self, practise: Action) -> None:
        super().__init__()
        self._shown = _SHOWN_AT_FIRST
        self.practise = Button(self.tr("Practise now"), practise, icon="repeat")
        empty = self.tr(
            "When a result is wrong, choose “The right answer is…” under it. "
            "Thrice then practises that task while you are away."
        )
        self._card = Card(self.tr("Practice"), empty=empty, actions=(self.practise,))
        self.setLayout(column(self._card))

    def show_report(self, report: PracticeReport) -> None:
        self.practise.setVisible(bool(report.waiting))
        if not report.wrong:
            self._card.fill()
            return
        waiting = self.tr("Still to practise: {0}").format(report.waiting) if report.waiting else ""
        lines = [line(practice_in_a_sentence(report), waiting)]
        lines += map(self._solved, report.solved[: self._shown])
        if len(report.solved) > self._shown:
            lines.append(Button(self.tr("Show all"), partial(self._show_all, report), kind="quiet"))
        self._card.fill(*lines)

    def _show_all(self, report: PracticeReport) -> None:
        self._shown = len(report.solved)
        self.show_report(report)

    def _solved(self, solved: Solved) -> QWidget:
        goal, _, solution = solved.example.text.partition("\n\n")
        wanted = partial(self.forget_wanted.emit, solved.example)
        forget = Button(self.tr("Forget"), wanted, icon="trash-2", kind="quiet")
        forget.setAccessibleDescription(goal)
        code = Label(solution, "code", wrap=True, selectable=True)
        return Panel(row((Panel(column(Label(goal, wrap=True), code, spacing=3)), 1), 8, forget))
