"""The card in which a task is written and sent."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout

from thrice.agent.checks import Check
from thrice.agent.goal.names import named_paths
from thrice.app import Thrice
from thrice.documents import read_table
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import shipped_in_words
from thrice_desktop.state import Draft
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Panel,
    Rule,
    Segments,
    column,
    pick_files,
    row,
)
from thrice_desktop.work.composer.check_editor import CheckEditor
from thrice_desktop.work.composer.chips import Chips
from thrice_desktop.work.composer.conduct import Conduct
from thrice_desktop.work.composer.goals import GoalList
from thrice_desktop.work.composer.options import AdvancedOptions, ReviewOptions

PROPOSAL_DELAY_MILLISECONDS = 700
_OPTIONS = {"mode", "quick", "agent", "approval"}


class Composer(Panel):
    changed = Signal()
    loaded = Signal(object)  # the draft
    sent = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(role="composer")
        self._thrice, self._bridge = thrice, bridge
        self._folder: Path | None = None
        self._chips = Chips()
        self.goals, self.review = GoalList(), ReviewOptions()
        self.check_editor, self.advanced = CheckEditor(), AdvancedOptions()
        self.conduct = Conduct(thrice, bridge)
        self._queues = False
        toolbar = self._toolbar()
        tasks = row(self.mode, 4, self.done_when, self.add_goal, STRETCH, spacing=2)
        ways = row(self.conduct, STRETCH, self.care, self.more, spacing=4)
        self._options = Panel(column(Rule(), tasks, self.check_editor, ways, self.advanced))
        # What comes and goes while the user types is below the box and its buttons.
        parts = (self.goals, toolbar, self._chips, self.review, self._options)
        self.setLayout(column(*parts, spacing=10, margins=(12, 12, 12, 10)))
        self._typing = QTimer(self, interval=PROPOSAL_DELAY_MILLISECONDS, singleShot=True)
        self._typing.timeout.connect(self._propose)
        self.goals.changed.connect(self._typing.start)
        self.goals.sent.connect(self.send)
        for source in (self.goals, self.review, self.advanced, self.care, self.conduct):
            source.changed.connect(self.changed)
        for signal in (
            self.mode.changed,
            self.done_when.toggled,
            self.more.toggled,
            self.options.toggled,
            self._chips.changed,
        ):
            signal.connect(self._arrange)
        self.conduct.mode_wanted.connect(self.mode.choose)
        self.conduct.agent.changed.connect(self._arrange)
        self.check_editor.mentioned = self._mentioned
        self.check_editor.added.connect(self._add_check)
        self.check_editor.columns_wanted.connect(self._find_number_columns)
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self).activated.connect(self.send)
        self._arrange()

    @property
    def is_blank(self) -> bool:
        return not (any(self.goals.texts) or self._chips.files or self.mode.value == "review")

    def draft(self) -> Draft:
        return Draft.model_validate(
            {
                "mode": self.mode.value,
                "goals": self.goals.texts,
                "files": self._chips.files,
                "done_when": self._chips.checks,
                "quick": self.care.value == "quick",
                "angles": self.review.angles,
                "diff": self.review.diff.toPlainText() or None,
                **self.advanced.values,
                **self.conduct.values,
            }
        )

    def load(self, draft: Draft) -> None:
        with QSignalBlocker(self):
            self._chips.load(draft)
            self.goals.load(draft.goals)
            self.mode.choose(draft.mode)
            self.care.choose("quick" if draft.quick else "careful")
            self.review.load(draft.angles, draft.diff)
            self.advanced.load(draft)
            self.conduct.load(draft)
            self.done_when.setChecked(False)
            self.more.setChecked(not self.advanced.is_usual)
            # A choice that is not the default must not be out of sight.
            is_usual = draft.model_dump(include=_OPTIONS) == Draft().model_dump(include=_OPTIONS)
            self.options.setChecked(not (is_usual and self.advanced.is_usual))
        self._typing.start()
        self._arrange()
        self.loaded.emit(draft)

    def set_folder(self, folder: Path | None) -> None:
        self._folder = folder

    def set_busy(self, sending: bool, queues: bool) -> None:
        self.start_button.setEnabled(not sending)
        self._queues = queues and not sending
        self._name_start()

    def _name_start(self) -> None:
        if self._queues and self.mode.value != "plan":
            self.start_button.set(self.tr("Queue", "a verb"), "list-plus")
        else:
            self.start_button.set(self.tr("Start"), "play")

    def focus(self) -> None:
        if self.isVisibleTo(self.window()):  # not `take_focus`: a new box is not shown yet
            self.goals.edits[0].setFocus()

    def write(self, goal: str) -> None:
        self.goals.load([goal])
        self._arrange()
        self.focus()

    def attach(self, paths: Sequence[Path]) -> None:
        self._chips.attach(paths, self._folder)
        self._arrange()

    def send(self) -> None:
        # A check that was typed but not added is meant all the same.
        editor = self.check_editor
        if editor.isVisible() and editor.is_begun and not editor.add():
            return
        if self.start_button.isEnabled():
            self.sent.emit()

    def _toolbar(self) -> QLayout:
        modes = {
            "do": self.tr("Do"),
            "ask": self.tr("Ask"),
            "review": self.tr("Review"),
            "plan": self.tr("Plan"),
        }
        self.mode = Segments(self.tr("Mode"), modes)
        self.care = Segments(
            self.tr("Care"), {"quick": self.tr("Quick"), "careful": self.tr("Careful")}
        )
        self.care.choose("careful")
        self.care.buttons["quick"].setToolTip(
            self.tr("Takes the first attempt that nothing objects to.")
        )
        self.care.buttons["careful"].setToolTip(
            self.tr("Also solves it a second time, to compare.")
        )
        self._attach = Button(self.tr("Attach files"), self._pick_files, icon="plus", kind="icon")
        self.options = Button(self.tr("Options"), icon="sliders-horizontal", kind="quiet")
        self.options.setCheckable(True)
        self.add_goal = Button(
            self.tr("Add another goal"), self.goals.add, icon="list-plus", kind="quiet"
        )
        self.done_when = Button(
            self.tr("Done when…"), self.check_editor.begin, icon="list-checks", kind="quiet"
        )
        self.more = Button(self.tr("Advanced"), icon="wrench", kind="quiet")
        self.done_when.setCheckable(True)
        self.more.setCheckable(True)
        self.start_button = Button(self.tr("Start"), self.send, icon="play", kind="primary")
        return row(self._attach, self.options, STRETCH, self.start_button, spacing=2)

    def _arrange(self) -> None:
        mode = self.mode.value
        placeholders = {
            "do": self.tr("Ask a question, or say what should be done."),
            "ask": self.tr("Ask about your files, your library or what Thrice remembers."),
            "review": self.tr("Optional: what to look for, in your own words, one angle a line."),
            "plan": self.tr("Describe a large goal. Thrice breaks it into steps to edit and run."),
        }
        if (agent := self.conduct.chosen_agent) and agent.goals and mode in ("do", "ask"):
            own = self.tr("Say what to do, or leave this empty for the agent's own goal: {0}")
            placeholders[mode] = own.format(shipped_in_words(agent.goals[0])[:200])
        self.conduct.agent.setVisible(mode != "plan")
        self.conduct.approval.setVisible(mode != "review")
        self._attach.setVisible(mode != "plan")
        for option in (self.advanced.temperature, self.advanced.bypass_cache):
            option.setEnabled(mode != "plan")
        self._name_start()
        self.goals.set_placeholder(placeholders[mode])
        self.review.setVisible(mode == "review")
        self.done_when.setVisible(mode == "do")
        self.add_goal.setVisible(mode == "do")
        self.check_editor.setVisible(mode == "do" and self.done_when.isChecked())
        self._options.setVisible(self.options.isChecked())
        self.advanced.setVisible(self.more.isChecked())
        self._chips.refresh(mode)
        self.changed.emit()

    def _mentioned(self) -> list[str]:
        attached = [
            Path(file).name if Path(file).is_absolute() else file for file in self._chips.files
        ]
        named = (each.path for each in named_paths("\n".join(self.goals.texts), attached))
        return [*dict.fromkeys([*attached, *named])]

    def _find_number_columns(self, name: str) -> None:
        attached = (Path(file) for file in self._chips.files if Path(file).name == name)
        path = (self._folder or Path()) / next(attached, Path(name))

        def find() -> list[str]:
            table = read_table(path)
            kinds = zip(table.columns, table.types, strict=True)
            return [heading for heading, kind in kinds if kind in ("integer", "number")]

        offer = partial(self.check_editor.offer_columns, name)
        self._bridge.call(self, find, offer, lambda _: offer([]), latest="columns")

    def _add_check(self, check: Check) -> None:
        if check not in self._chips.checks:
            self._chips.checks.append(check)
        self.done_when.setChecked(False)
        self.focus()
        self._arrange()

    def _pick_files(self) -> None:
        pick_files(self, self.tr("Attach files"), self.attach, self._folder)

    def _propose(self) -> None:
        thrice, folder, goal = self._thrice, self._folder, "\n".join(self.goals.texts).strip()
        self._bridge.call(
            self,
            lambda: thrice.propose_checks(goal, folder) if goal else [],
            self._show_proposals,
            lambda _: self._show_proposals([]),  # sending will say what is wrong with the folder
            latest="proposals",
        )

    def _show_proposals(self, checks: list[Check]) -> None:
        if checks != self._chips.proposed:
            self._chips.proposed = checks
            self._arrange()
