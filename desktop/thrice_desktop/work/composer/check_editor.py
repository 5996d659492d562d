"""The "Done when…" form: a sentence with blanks for each kind of check."""

import re
from collections.abc import Callable

from PySide6.QtCore import Signal

from thrice.agent.checks import load_check
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Choice,
    Field,
    Label,
    Number,
    Panel,
    clear,
    column,
    restyle,
    row,
)

Blank = Field | Number | Choice
MOST = 1_000_000_000


class CheckEditor(Panel):
    added = Signal(object)

    def __init__(self) -> None:
        super().__init__(role="well")
        kinds = {
            "command": self.tr("a command passes"),
            "exists": self.tr("a file exists"),
            "contains": self.tr("a file contains a text"),
            "lacks": self.tr("a file lacks a text"),
            "columns": self.tr("a table has these columns"),
            "rows": self.tr("a table has this many rows"),
            "total": self.tr("a total equals an input's total"),
            "length": self.tr("it is short enough"),
        }
        self.kind = Choice(self.tr("Kind of check"), kinds)
        self.blanks: dict[str, Blank] = {}
        self._optional: set[str] = set()
        self.mentioned: Callable[[], list[str]] = list  # the task's files, its inputs first
        self._form = row()
        self.hint = Label(role="small", wrap=True)
        add = Button(self.tr("Add check"), self.add, icon="plus")
        top = row(Label(self.tr("Done when"), "strong"), self.kind, STRETCH, add)
        self.setLayout(column(top, self._form, self.hint, margins=10))
        self.kind.currentIndexChanged.connect(self._reset)
        self._reset()

    @property
    def is_begun(self) -> bool:
        return any(isinstance(each, Field) and each.text().strip() for each in self.blanks.values())

    def focus(self) -> None:
        next(iter(self.blanks.values())).setFocus()

    def add(self) -> bool:
        """False, with a word on what is missing, if the form does not make a check yet."""
        for name, blank in self.blanks.items():
            if name not in self._optional and self._value(name) in (None, []):
                self.hint.setText(self.tr("Still missing: {0}").format(blank.accessibleName()))
                restyle(self.hint, tone="bad")
                blank.setFocus()
                return False
        check = load_check(
            {"kind": self.kind.value} | {name: self._value(name) for name in self.blanks}
        )
        self.kind.setCurrentIndex(0)  # a form that fills itself in would count as begun
        self._reset()
        self.added.emit(check)
        return True

    def _value(self, name: str) -> object:
        blank = self.blanks[name]
        if isinstance(blank, Number):
            return int(blank.value())
        if isinstance(blank, Choice):
            return blank.value
        if name == "columns":
            return [each for each in re.split("[,，、]", blank.text()) if each.strip()]
        return blank.text() if blank.text().strip() else None

    def _reset(self) -> None:
        clear(self._form)
        self.blanks, self._optional, hint = self._form_for(self.kind.value)
        for name, blank in self.blanks.items():
            if name == "source":
                self._form.addWidget(Label("="))
            self._form.addWidget(blank, isinstance(blank, Field))
            if isinstance(blank, Field):
                blank.returnPressed.connect(self.add)
        self.hint.setText(hint)
        restyle(self.hint, tone="")

    def _form_for(self, kind: str) -> tuple[dict[str, Blank], set[str], str]:
        """The blanks by field, those that may stay empty, and a hint."""
        if kind == "command":
            command = Field(
                self.tr("Command"), self.tr("For example: python test_stats.py"), "terminal"
            )
            hint = self.tr(
                "It runs on the copy after each attempt, and passes if it ends without an error."
            )
            return {"command": command}, set(), hint
        path = Field(self.tr("File"))
        match kind:
            case "contains" | "lacks":
                return (
                    {"path": path, "text": Field(self.tr("Text"))},
                    set(),
                    self.tr("Write the text exactly."),
                )
            case "columns":
                hint = self.tr("Put commas between the names. Their order does not matter.")
                return {"path": path, "columns": Field(self.tr("Columns"))}, set(), hint
            case "rows":
                rows = Number(self.tr("Rows"), 0, MOST)
                return {"path": path, "rows": rows}, set(), self.tr("The header does not count.")
            case "total":
                blanks: dict[str, Blank] = {
                    "path": Field(self.tr("Result file")),
                    "column": Field(self.tr("Its column")),
                    "source": Field(self.tr("Input file")),
                    "source_column": Field(self.tr("The input's column")),
                }
                if len(names := self.mentioned()) > 1:
                    for blank, name in [(blanks["source"], names[0]), (blanks["path"], names[-1])]:
                        assert isinstance(blank, Field)
                        blank.setText(name)
                hint = self.tr("Leave the first column empty if the result only states the total.")
                return blanks, {"column"}, hint
            case "length":
                at_most = Number(self.tr("At most"), 1, MOST)
                at_most.setValue(200)
                units = {
                    "words": self.tr("words"),
                    "lines": self.tr("lines"),
                    "characters": self.tr("characters"),
                }
                blanks = {"path": path, "at_most": at_most, "unit": Choice(self.tr("Unit"), units)}
                return blanks, {"path"}, self.tr("With no file, the limit is on the answer.")
        return {"path": path}, set(), self.tr("Name it as it would be inside the folder.")
