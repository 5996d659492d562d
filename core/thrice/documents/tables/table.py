"""A typed table, with all that the reader knows against computing on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from thrice.documents.tables.columns import ColumnType, Value, is_missing, is_value
from thrice.errors import InputError, UnreadableFile
from thrice.messages import msg, sentences

CautionKind = Literal[
    "spelling",  # cells that cannot be read with certainty, and so stay as written
    "row",  # a row that may be a total, a balance or a header, or that stands for the whole
    "mixed",  # another column gives each amount's currency, unit or sign
    "running",  # each value holds the ones before it
    "file",  # other tables on the sheet
]


class Caution(NamedTuple):
    """Something that would make a computed figure wrong."""

    column: str | None
    text: str
    kind: CautionKind = "spelling"
    lines: tuple[int, ...] = ()  # of the rows in question
    split_by: str | None = None  # within one value of this column, the figure is sound


class AsideRow(NamedTuple):
    line: int
    reason: str  # "a total", "a balance", "a row of units", "a footer" and so on
    cells: list[Value]  # one for each column


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    types: list[ColumnType]
    # Dates are ISO text, and an empty cell is None. A large file's rows are parsed anew in each
    # loop over them, so loop, and do not index.
    rows: Sequence[list[Value]]
    lines: Sequence[int]  # where each row is in the file
    notes: list[str] = field(default_factory=list)  # what was left out, assumed or doubted
    cautions: list[Caution] = field(default_factory=list)
    set_aside: list[AsideRow] = field(default_factory=list)  # rows that are no entries
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    part: str | None = None  # its title or first column, if the sheet holds several tables
    positions: list[int] = field(default_factory=list)  # of the columns in the file, from 0
    is_plain: bool = False  # a script that reads the file by itself would see the same values

    @property
    def doubts(self) -> dict[str, str]:
        """Why a column has no certain total."""
        return {c.column: c.text for c in reversed(self.cautions) if c.column is not None}

    def index(self, column: str) -> int:
        """Case and spacing need not match."""
        for names, wanted in (
            (self.columns, column),
            ([name.casefold() for name in self.columns], " ".join(column.casefold().split())),
        ):
            if wanted in names:
                return names.index(wanted)
        raise InputError(
            msg("{name} has no column {column!r}.", name=self.name, column=column),
            msg("Choose from: {choices}.", choices=", ".join(self.columns)),
        )

    def total(self, column: str) -> int | float:
        """The exact sum, or the reason that there is none."""
        index = self.index(column)
        cannot = msg("{name} cannot be added up.", name=self.name)
        if doubt := self.doubts.get(self.columns[index]):
            raise UnreadableFile(sentences(cannot, doubt), msg("Correct the file and try again."))
        values = [row[index] for row in self.rows]
        if texts := [(v, at) for at, v in enumerate(values) if isinstance(v, str)]:
            words = (pair for pair in texts if not is_value(pair[0]) and not is_missing(pair[0]))
            text, at = next(words, texts[0])
            raise UnreadableFile(
                msg(
                    "{problem} Column {column!r} holds text, such as {text!r} on line {line}.",
                    problem=cannot,
                    column=self.columns[index],
                    text=text[:40],
                    line=self.lines[at],
                ),
                msg("Choose a column of numbers."),
            )
        total = sum(Decimal(str(value)) for value in values if value is not None)
        return float(total) if self.types[index] == "number" else int(total)
