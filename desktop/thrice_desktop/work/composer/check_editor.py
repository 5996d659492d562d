"""The "Done when…" form: a sentence with blanks for each kind of check."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from thrice.agent.checks import load_check
from thrice.documents import is_table
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Choice,
    Field,
    Flow,
    Label,
    Number,
    Panel,
    clear,
    column,
    restyle,
    row,
)
from thrice_desktop.work.composer.comma_lists import names_in

Blank = Field | Number | Choice
MOST = 1_000_000_000
MOST_COLUMNS = 8


class CheckEditor(Panel):
    added = Signal(object)
    columns_wanted = Signal(str)  # a table's name; answered by `offer_columns`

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
        self._form, self._columns = row(), Flow()
        self._offer = Panel(
            row(Label(self.tr("Column to add up"), "small"), (Panel(self._columns), 1))
        )
        self.hint = Label(role="small", wrap=True)
        add = Button(self.tr("Add check"), self.add, icon="plus")
        top = row(Label(self.tr("Done when"), "strong"), self.kind, STRETCH, add)
        self.setLayout(column(top, self._form, self._offer, self.hint, margins=10))
        self.kind.currentIndexChanged.connect(self._reset)
        self._reset()

    @property
    def is_begun(self) -> bool:
        typed = (isinstance(each, Field) and each.text().strip() for each in self.blanks.values())
        return self.kind.value == "length" or any(typed)  # a length is whole as it is offered

    def begin(self) -> None:
        """Someone who turns one table into another has a total in mind, not a command."""
        names = self.mentioned()
        if not self.is_begun and len(names) > 1 and is_table(names[0]) and is_table(names[-1]):
            self.kind.choose("total")
        empty = (blank for name, blank in self.blanks.items() if self._value(name) is None)
        next(empty, next(iter(self.blanks.values()))).setFocus()

    def offer_columns(self, table: str, columns: list[str]) -> None:
        if self.kind.value == "total" and self._value("source") == table:
            clear(self._columns)
            for name in columns[:MOST_COLUMNS]:
                self._columns.addWidget(Button(name[:40], partial(self._add_up, name)))
            self._offer.setVisible(bool(columns))

    def _add_up(self, name: str) -> None:
        self._fill(column=name, source_column=name)
        self.add()

    def _fill(self, **texts: str) -> None:
        for name, text in texts.items():
            blank = self.blanks[name]
            assert isinstance(blank, Field)
            blank.setText(text)

    def add(self) -> bool:
        """False, with a word on what is missing, if the form does not make a check yet."""
        for name, blank in self.blanks.items():
            if name not in self._optional and self._value(name) is None:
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
            return names_in(blank.text()) or None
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
        self._offer.hide()
        if self.kind.value == "total" and len(names := self.mentioned()) > 1:
            self._fill(source=names[0], path=names[-1])
            self.columns_wanted.emit(names[0])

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
