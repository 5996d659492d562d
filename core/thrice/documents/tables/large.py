"""A delimited file too large to hold as objects, whose rows are parsed when they are asked for.

One pass keeps a sample: the first rows, and a row for each further way in which a cell is spelled.
What is true of the sample's spelling is then true of the file's.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

from thrice.documents.sheets.delimited import LargeText, tidy_cell
from thrice.documents.sheets.grid import Grid, Row
from thrice.documents.tables import headers, row_labels
from thrice.documents.tables.columns import Typed, Value, is_missing, is_value
from thrice.documents.tables.detection import Layout, find_table, refuse_overflow
from thrice.documents.values.dates import parse_date
from thrice.messages import msg

_HEAD_ROWS = 1000
_BATCH_ROWS = 2000
_LAST_ROWS = 10
_MOST_SHAPES = 400  # a column with more is text
_SHAPE = str.maketrans("012345678", "9" * 9)
# What a shape hides: a leading zero, a fraction, and a day that can be no month.
_TELLING = [
    re.compile(pattern)
    for pattern in (
        r"\x000\d",
        r"[.,]\d*[1-9]",
        r"\x00(?:1[3-9]|[23]\d)[-/]\d",
        r"[-/](?:1[3-9]|[23]\d)[-/]",
    )
]


class LargeRows(Sequence[list[Value]]):
    def __init__(
        self,
        text: LargeText,
        lines: Sequence[int],
        columns: dict[int, Typed],  # by position in the file
    ) -> None:
        self._text = text
        self._lines = lines
        self._columns = columns

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[list[Value]]:
        rows = self._written()
        while batch := list(islice(rows, _BATCH_ROWS)):
            cells = dict(enumerate(zip_longest(*batch, fillvalue="")))
            empty = ("",) * len(batch)
            values = (_values(cells.get(at, empty), c) for at, c in self._columns.items())
            yield from map(list, zip(*values, strict=True))

    def _written(self) -> Iterator[list[str]]:
        lines = iter(self._lines)
        wanted = next(lines, None)
        for line, cells in self._text.rows():
            if line == wanted:
                yield cells
                wanted = next(lines, None)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, int):
            return next(islice(self, places, None))
        forward = places if places.step > 0 else places[::-1]
        rows = list(islice(self, forward.start, forward.stop, forward.step)) if places else []
        return rows if places.step > 0 else rows[::-1]


class Survey:
    """`layout` has the sample as its rows, and `lines` has the line of every row of data."""

    def __init__(self, text: LargeText, name: str) -> None:
        self._name = name
        head = [_tidied(row) for row in islice(text.rows(), _HEAD_ROWS)]
        self.grid = Grid(head, text.delimiter, unread=[text.note] * bool(text.note))
        self._top = top = find_table(self.grid, name)
        start = top.rows[0].line if top.rows else head[-1].line + 1
        self._header = next((row for row in reversed(head) if row.line < start), head[0])
        self._width = max(len(row.cells) for row in head)
        columns = list(zip(*(row.cells for row in top.rows), strict=True))
        self._never_blank = [
            at for at, cells in zip(top.positions, columns, strict=False) if "" not in cells
        ]
        self._shapes: list[set[str]] = [set() for _ in range(self._width)]
        self._untold = [list(_TELLING) for _ in range(self._width)]
        self._suspects: set[str] = {str(cell) for cell in self._header.filled[:1]}
        self._sample: dict[int, Row] = {}
        self._aside: list[tuple[Row, str]] = []
        self._unsure: list[Row] = []
        self.lines = array("I")
        rows = (row for row in text.rows() if row[0] >= start)
        batch = list(islice(rows, _BATCH_ROWS))
        while batch:
            following = list(islice(rows, _BATCH_ROWS))
            if len(following) < _BATCH_ROWS:
                batch, following = batch + following, []
            self._take(batch, is_last=not following)
            batch = following
        self.layout = self._layout(start)

    def _take(self, batch: list[tuple[int, list[str]]], is_last: bool) -> None:
        for line, cells in batch:
            if len(cells) > self._width:
                edge = Row(self._header.line, [""] * self._width)
                refuse_overflow([_tidied((line, cells))], edge, self._name)
            if len(cells) != self._width:
                cells[:] = (cells + [""] * self._width)[: self._width]
        columns = list(zip(*(cells for _, cells in batch), strict=True))
        odd = {index for index, (_, cells) in enumerate(batch) if self._is_odd(cells)}
        for shapes, column in zip(self._shapes, columns, strict=True):
            has_words = len(shapes) < _MOST_SHAPES and max(column) > ":"
            words = set(column) - shapes if has_words else ()
            self._suspects.update(
                word for word in words if word[-1:] > "9" and row_labels.ENDS_IN_TOTAL.search(word)
            )
            if not self._suspects.isdisjoint(column):
                odd.update(index for index, cell in enumerate(column) if cell in self._suspects)
        end = len(batch) - _LAST_ROWS * is_last
        odd.update(range(max(0, end), len(batch)))
        if gone := {at for at in sorted(odd) if self._leaves_out(_tidied(batch[at]), at >= end)}:
            batch = [row for index, row in enumerate(batch) if index not in gone]
            columns = list(zip(*(cells for _, cells in batch), strict=True))
        telling = [index for at, cells in enumerate(columns) for index in self._news(at, cells)]
        for row in [*batch[: _HEAD_ROWS * (not self.lines)], *(batch[at] for at in telling)]:
            self._sample[row[0]] = _tidied(row)
        self.lines.extend(line for line, _ in batch)

    def _is_odd(self, cells: list[str]) -> bool:
        return "" in cells and not all(cells[at] for at in self._never_blank)

    def _news(self, column: int, cells: Sequence[str]) -> Iterator[int]:
        """The rows whose cell in this column is spelled in a new way."""
        known = self._shapes[column]
        if len(known) >= _MOST_SHAPES:
            return
        joined = "\0".join(["", *cells])
        shapes = joined.translate(_SHAPE).split("\0")[1:]
        for shape in [shape for shape in dict.fromkeys(shapes) if shape not in known]:
            if len(known) < _MOST_SHAPES:
                known.add(shape)
                yield shapes.index(shape)
        for pattern in list(self._untold[column]):
            if match := pattern.search(joined):
                self._untold[column].remove(pattern)
                yield joined.count("\0", 0, match.end()) - 1

    def _leaves_out(self, row: Row, is_at_end: bool) -> bool:
        """Only a row's label and its gaps count, as nothing is added up here."""
        filled = [str(cell) for cell in row.filled]
        if not filled or (row.line > self._header.line and row.filled == self._header.filled):
            return True
        if any(map(parse_date, filled)):
            return False
        has_gaps = any(is_missing(row.cell(at)) for at in self._never_blank)
        label = next(filter(row_labels.ENDS_IN_TOTAL.search, filled), "")
        is_statistic = has_gaps and row_labels.STATISTIC.fullmatch(filled[0])
        if is_statistic or (label and (has_gaps or row_labels.ONLY_TOTAL.fullmatch(label))):
            self._aside.append((row, msg("a total")))
        elif is_at_end and has_gaps and not any(map(is_value, filled)):
            self._aside.append((row, msg("a footer")))
        else:
            self._unsure += [row] * bool((label or (is_at_end and has_gaps)) and not self._unsure)
            return False
        return True

    def _layout(self, start: int) -> Layout:
        top, sample = self._top, [self._sample[line] for line in sorted(self._sample)]
        named = dict(zip(top.positions, top.columns, strict=True))
        used = sorted({*named, *(at for r in sample for at, cell in enumerate(r.cells) if cell)})

        def narrowed(row: Row) -> Row:
            return Row(row.line, [*map(row.cell, used)])

        names = headers.column_names([named.get(at, "") for at in used])
        layout = Layout(names, [*map(narrowed, sample)], positions=used, title=top.title)
        layout.notes += [msg("Its rows start on line {start}.", start=start)] * (start > 2)
        for row, reason in self._aside:
            layout.leave_out(narrowed(row), reason)
        del layout.notes[20:]
        for row in self._unsure:
            layout.doubt(
                narrowed(row), msg("Line {line} may be a total or a row of data.", line=row.line)
            )
        return layout


def _values(cells: Sequence[str], column: Typed) -> list[Value]:
    if column.read_plain:
        with suppress(ValueError):  # an empty cell
            return [*map(column.read_plain, cells)]
    values = {cell: column.read(tidy_cell(cell)) for cell in set(cells)}
    return [*map(values.__getitem__, cells)]


def _tidied(row: tuple[int, list[str]]) -> Row:
    return Row(row[0], [*map(tidy_cell, row[1])])
