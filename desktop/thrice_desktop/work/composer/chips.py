"""A task's attached files, its checks, and the checks that Thrice suggests."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.agent.checks import Check
from thrice_desktop.languages import in_words
from thrice_desktop.state import Draft
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    Action,
    Button,
    ElidedLabel,
    Flow,
    Glyph,
    Label,
    Note,
    Panel,
    clear,
    column,
    restyle,
    row,
)


class Chip(Panel):
    """Something attached to the task, with the one thing that can be done to it."""

    def __init__(self, icon: str, text: str, tone: Tone, button: Button) -> None:
        label = ElidedLabel(text)
        super().__init__(
            row(Glyph(icon, tone, 14), (label, 1), button, spacing=6, margins=(9, 0, 0, 0)), "well"
        )
        restyle(self, ground=tone)


class Chips(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.files: list[str] = []
        self.checks: list[Check] = []
        self.proposed: list[Check] = []
        self._chosen, self._offered = Flow(), Flow()
        caution = self.tr("Thrice suggests these checks. They count only if you add them.")
        self._chosen_box = Panel(self._chosen)
        self._offered_box = Panel(
            column(
                Label(caution, "small", wrap=True), self._offered, spacing=4, margins=(2, 0, 0, 0)
            )
        )
        unused = self.tr("A plan does not use attached files. Name the files in your goal.")
        self._unused = Note("info", unused, role="small")
        self.setLayout(column(self._unused, self._chosen_box, self._offered_box, spacing=10))

    def load(self, draft: Draft) -> None:
        self.files, self.checks, self.proposed = list(draft.files), list(draft.done_when), []

    def attach(self, paths: Sequence[Path], folder: Path | None) -> None:
        for path in paths:
            is_inside = folder is not None and path.is_relative_to(folder)
            name = path.relative_to(folder).as_posix() if folder and is_inside else str(path)
            if name not in self.files:
                self.files.append(name)

    def refresh(self, mode: str) -> None:
        """What the mode does not use is kept out of sight."""
        with_checks, with_files = mode == "do", mode != "plan"
        clear(self._chosen)
        clear(self._offered)
        for name in self.files if with_files else ():
            remove = self._button(
                self.tr("Remove {0}"), name, "x", partial(self.files.remove, name)
            )
            self._chosen.addWidget(Chip("file-text", Path(name).name, "muted", remove))
        for check in self.checks if with_checks else ():
            words, drop = in_words(check.describe()), partial(self.checks.remove, check)
            remove = self._button(self.tr("Remove {0}"), words, "x", drop)
            text = self.tr("Done when: {0}").format(words)
            self._chosen.addWidget(Chip("list-checks", text, "accent", remove))
        for check in self.proposed if with_checks else ():
            if check not in self.checks:
                words, take = in_words(check.describe()), partial(self.checks.append, check)
                accept = self._button(self.tr("Add {0}"), words, "plus", take)
                self._offered.addWidget(Chip("lightbulb", words, "muted", accept))
        self._chosen_box.setVisible(self._chosen.count() > 0)
        self._offered_box.setVisible(self._offered.count() > 0)
        self._unused.setVisible(bool(self.files) and not with_files)
        self.setVisible(bool(self.files) or self._chosen.count() + self._offered.count() > 0)

    def _button(self, verb: str, name: str, icon: str, change: Action) -> Button:
        def act() -> None:
            change()
            self.changed.emit()

        return Button(verb.format(name), act, icon=icon, kind="icon")
