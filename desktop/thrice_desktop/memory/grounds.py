"""When a rule or a lesson applies, what checks it, and the evidence for it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.agent.learning.rules import checks_of
from thrice.feedback.checks import decide_checks
from thrice.memory import Entry, is_learned, needs_approval
from thrice.memory.entries import ids_in
from thrice_desktop.languages import in_words
from thrice_desktop.memory.story import Story, link, quote, section
from thrice_desktop.widgets import STRETCH, Button, Note, Panel, clear, column, row

_TASKS_SHOWN = 5


class Grounds(Panel):
    change_wanted = Signal(object)
    task_wanted = Signal(str)
    retest_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._box = column(spacing=6)
        self.setLayout(self._box)
        self.hide()

    def show_story(self, story: Story | None) -> None:
        clear(self._box)
        if story and (
            story.entry.kind in ("rule", "lesson", "example") or "term" in story.entry.details
        ):
            entry, when = story.entry, story.entry.details.get("when")
            occasions = when.splitlines() if isinstance(when, str) else []
            checks = [self._check(entry, *each) for each in checks_of(entry).items()]
            section(self._box, self.tr("Applies to tasks like"), [*map(quote, occasions)])
            section(self._box, self.tr("Checks"), checks)
            section(self._box, self.tr("Evidence"), self._evidence(story))
        self.setVisible(self._box.count() > 0)

    def _check(self, rule: Entry, check: str, accepted: bool | None) -> QWidget:
        change = partial(decide_checks, rule_id=rule.id, accept=not accepted, only=[check])
        verb = self.tr("Stop checking") if accepted else self.tr("Check this")
        button = Button(verb, partial(self.change_wanted.emit, change))
        if accepted:
            note = Note("list-checks", in_words(check), "accent")
        else:
            note = Note("info", self.tr("Not checked: {0}").format(in_words(check)))
        return Panel(row((Panel(column(STRETCH, note, STRETCH, spacing=0)), 1), button))

    def _evidence(self, story: Story) -> list[QWidget]:
        entry = story.entry
        found: list[QWidget] = [*self._standing(story), *self._replay(entry)]
        runs = [run for run in ids_in(entry, "evidence") if run != entry.source.run_id]
        for number, run_id in enumerate(runs[:_TASKS_SHOWN], 1):
            words = self.tr("Task {0} that it was drawn from").format(number)
            found.append(link("square-pen", words, partial(self.task_wanted.emit, run_id)))
        if entry.kind == "lesson" and entry.state in ("active", "candidate", "quarantined"):
            retest = partial(self.retest_wanted.emit, entry.id)
            button = Button(self.tr("Test it on past tasks"), retest, icon="flask-conical")
            found.append(Panel(row(button, STRETCH)))
        return found

    def _standing(self, story: Story) -> list[Note]:
        entry, standing = story.entry, story.standing
        if entry.state == "candidate" and needs_approval(entry):
            return [Note("shield-alert", self.tr("It is used only if you approve it."), "warn")]
        if entry.state == "candidate" and entry.kind == "lesson":
            return [Note("info", self.tr("It is used once it wins a trial, or if you approve it."))]
        if not is_learned(entry):
            return []
        if standing.failing:
            return [Note("circle-x", self.tr("Lately, the tasks that used it have failed."), "bad")]
        if standing.proven:
            words = self.tr("Lately, the tasks that used it have passed their checks.")
            return [Note("shield-check", words, "good")]
        return [Note("info", self.tr("Too few checked tasks have used it to tell."))]

    def _replay(self, entry: Entry) -> list[Note]:
        passed = entry.details.get("passed_replay")
        if passed is None:
            return []
        if passed:
            return [Note("check", self.tr("With it, a replay of its own task passed."), "good")]
        return [Note("x", self.tr("With it, a replay of its own task failed."), "bad")]
