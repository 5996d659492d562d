"""Telling a table's totals and balances from its data.

A label alone proves nothing, as a payee can be called Total, and a sum alone can be chance.
"""

import re
from bisect import bisect
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from thrice.documents.sheets.grid import Cell, Row, Uncalculated
from thrice.documents.tables import row_labels
from thrice.documents.tables.columns import is_figure, is_missing
from thrice.documents.tables.sums import Sums, figures
from thrice.documents.values.dates import parse_date

# "stale" is a total that its rows do not add up to. The last three stay in the table, in doubt:
# "unsure" could be a total, "opening" is a balance that may count, and "extra" lies below the data.
Verdict = Literal["data", "total", "stale", "balance", "unsure", "opening", "extra"]
LEFT_OUT = ("total", "stale", "balance")

_Form = tuple[str, int, bool]  # a label, its column, and whether its row has a date

_LAST_ROWS = 4
_LONGEST_SUMMARY = 20


def judge_rows(rows: list[Row]) -> list[Verdict]:
    texts = {cell for row in rows for cell in row.cells if type(cell) is str and len(cell) < 60}
    balances = _balances(rows, texts)
    rest = [row for index, row in enumerate(rows) if index not in balances]
    names = {t for t in texts if row_labels.TOTAL.search(t) or row_labels.PERHAPS_TOTAL.search(t)}
    proven: set[_Form] = set()
    found = _Judge(rest, names, proven).verdicts()
    if proven:  # a subtotal of one row is known only by its likeness to later ones
        found = _Judge(rest, names, proven).verdicts()
    verdicts = iter(found)
    return [balances.get(index) or next(verdicts) for index in range(len(rows))]


def stands_apart(rows: list[Row], index: int) -> bool:
    """It has more empty rows above it than the row before has."""

    def space_above(at: int) -> int:
        if at < 1:
            return 0
        above = rows[at - 1]
        return rows[at].line - above.line - 1 - sum(str(c).count("\n") for c in above.cells)

    return space_above(index) > max(0, space_above(index - 1))


def _balances(rows: list[Row], texts: set[str]) -> dict[int, Verdict]:
    """A statement's balances frame its entries. A cash book counts its opening balance as one."""
    closing = set(filter(row_labels.CLOSING_BALANCE.fullmatch, texts))
    names: set[Cell] = {*closing, *filter(row_labels.OPENING_BALANCE.fullmatch, texts)}
    found = [index for index, row in enumerate(rows) if not names.isdisjoint(row.cells)]
    if len(found) == len(rows):
        return {}  # a list of balances
    return dict.fromkeys(found, "balance" if closing else "opening")


class _Judge:
    def __init__(self, rows: list[Row], names: set[str], proven: set[_Form]) -> None:
        """`names` are the labels that a total could have. `proven` gains the forms of totals."""
        self._rows = rows
        self._proven = proven
        self._labels = {
            index: str(next(cell for cell in row.cells if cell in names))
            for index, row in enumerate(rows)
            if not names.isdisjoint(row.cells)
        }
        self._labelled = [*self._labels, len(rows)]
        self._unlabelled = Sums([row for at, row in enumerate(rows) if at not in self._labels])
        self._data = Sums([])  # so far
        self._group_start = 0  # of the data since the last subtotal
        self._verdicts: list[Verdict] = []
        self._has_totals = False  # so far

    def verdicts(self) -> list[Verdict]:
        for index, row in enumerate(self._rows):
            label = self._labels.get(index, "")
            verdict = self._with_label(index, label) if label else self._without_label(index)
            self._verdicts.append(verdict)
            if verdict in LEFT_OUT:
                self._group_start = len(self._data.rows)
                self._has_totals = True
                self._proven.update([_form(row, label)] if label else [])
            else:
                self._data.rows.append(row)
        self._doubt_summary()
        return self._verdicts

    def _with_label(self, index: int, label: str) -> Verdict:
        row, data = self._rows[index], self._data.rows
        rows_below = len(self._rows) - 1 - index
        is_odd, words = _breaks_pattern(row, data), _words(row)
        is_bare = bool(row_labels.TOTAL.fullmatch(re.sub(r"\W+$", "", label)))
        is_weak = not row_labels.TOTAL.search(label)
        leads = row.filled[0] == label and not _is_dated(row)
        stands_out = not is_weak and (leads or is_odd) and len(words) < 3
        has_formula = any(isinstance(cell, Uncalculated) for cell in row.cells)
        if data and has_formula and (stands_out or row_labels.ONLY_TOTAL.fullmatch(label)):
            return "total"
        if not stands_out:
            return self._among_data(index, label)
        adds_up = self._data.found_in(row, self._group_start) or self._data.found_in(row)
        if adds_up and (is_bare or is_odd or len(data) > 1):
            return "total"
        if self._heads(index, label) and (
            row_labels.ENDS_IN_TOTAL.search(label)
            or _is_telling(_figures_after(label, row).values())
        ):
            return "total"
        if data:
            is_suspect = is_bare or not rows_below
        else:
            is_suspect = is_bare and rows_below > 0 and bool(row_labels.ENDS_IN_TOTAL.search(label))
        if not is_suspect or not any(map(is_figure, row.filled)):
            return "data"
        return "stale" if is_odd and words == [label] else "unsure"

    def _among_data(self, index: int, label: str) -> Verdict:
        """The row looks like any other, so all of its figures must add up."""
        row = self._rows[index]
        stated = _figures_after(label, row)
        found = self._sums_above(index, label) & stated.keys()
        adds_up = (stated and found == stated.keys()) or self._heads(index, label)
        if row_labels.ENDS_IN_TOTAL.search(label):
            if adds_up:
                return "total"
            is_suspect = (
                row_labels.ONLY_TOTAL.fullmatch(label)
                or _is_telling(stated[column] for column in found)
                or (_form(row, label) in self._proven and not _is_dated(row))
            )
            return "unsure" if stated and is_suspect else "data"
        # Such as Net, All and Total Wine.
        leads = row.filled[0] == label and not _is_dated(row)
        if adds_up and leads and (self._has_totals or _is_telling(stated.values())):
            return "total" if len(_words(row)) < 3 else "unsure"
        return "unsure" if adds_up and _is_telling(stated.values()) else "data"

    def _sums_above(self, index: int, label: str) -> set[int]:
        """The columns in which it has the sum since the last total, the last label or the top."""
        row, place = self._rows[index], bisect(self._labelled, index) - 1
        after_label = self._labelled[place - 1] - place + 1 if place else 0
        return {
            column
            for sums, start, end in (
                (self._data, self._group_start, len(self._data.rows)),
                (self._data, 0, len(self._data.rows)),
                (self._unlabelled, after_label, index - place),
            )
            if end - start >= self._fewest_rows(row, label)
            for column in sums.found_in(row, start, end)
        }

    def _heads(self, index: int, label: str) -> bool:
        """Its figures are the sums of the rows below: up to the next label, or all of them."""
        if self._group_start < len(self._data.rows) and not self._has_totals:
            return False  # the rows above had no such head
        row, place = self._rows[index], bisect(self._labelled, index)
        start, stated = index + 1 - place, _figures_after(label, row).keys()
        return any(
            stated and stated <= self._unlabelled.found_in(row, start, end).keys()
            for end in (self._labelled[place] - place, len(self._unlabelled.rows))
            if end - start >= self._fewest_rows(row, label)
        )

    def _fewest_rows(self, row: Row, label: str = "") -> int:
        """One row with the same figures is chance, unless the table is known to have subtotals."""
        return 1 if self._has_totals or (label and _form(row, label) in self._proven) else 2

    def _without_label(self, index: int) -> Verdict:
        row, data = self._rows[index], self._data.rows
        rows_below = len(self._rows) - 1 - index
        if data and "" in row.cells and self._is_nameless_subtotal(row):
            ends_alike = len(self._rows) - 1 in self._labels or _lacks_name(self._rows[-1], data)
            return "total" if ends_alike else "unsure"
        if self._goes_on_with_statistics(index):
            return "total"
        if not data or rows_below >= _LAST_ROWS:
            return "data"
        is_odd, words = _breaks_pattern(row, data), _words(row)
        set_off = self._verdicts[-1] != "data" or stands_apart(self._rows, index)
        if len(words) == 1 and row_labels.STATISTIC.fullmatch(words[0]):
            is_mean = len(data) > 1 and self._data.found_in(row, times=len(data))
            is_count = [point for point, _ in figures(row).values()] == [len(data)]
            is_true = is_mean or (is_count and not rows_below)
            return "total" if set_off or is_odd or is_true else "data"
        # A row with a date of its own is an event.
        if rows_below or len(data) < 2 or len(words) > 1 or _is_dated(row):
            return "data"
        if not (found := self._data.found_in(row).values()):
            return "data"
        is_telling = _is_telling(found, digits=4)
        if is_odd and (not words or is_telling):
            return "total"
        return "unsure" if is_odd or set_off or is_telling else "data"

    def _goes_on_with_statistics(self, index: int) -> bool:
        """Below an average, Max is not a person."""
        return (
            self._verdicts[-1:] == ["total"]
            and row_labels.STATISTIC.fullmatch(" ".join(_words(self._rows[index - 1]))) is not None
            and re.fullmatch(r"(?i)max\W*", " ".join(_words(self._rows[index]))) is not None
        )

    def _is_nameless_subtotal(self, row: Row) -> bool:
        data = self._data.rows
        return (
            len(data) - self._group_start >= self._fewest_rows(row)
            and _lacks_name(row, data)
            and len(_words(row)) < 2
            and not _is_dated(row)
            and bool(found := self._data.found_in(row, self._group_start))
            and found.keys() == figures(row).keys()
            and (self._has_totals or _is_telling(found.values()))
        )

    def _doubt_summary(self) -> None:
        """Such as Paid and Due below the last total, or a second table below an empty row."""
        rows, verdicts = self._rows, self._verdicts
        for start in range(len(rows) - 1, max(1, len(rows) - _LONGEST_SUMMARY), -1):
            if _is_dated(rows[start]) or (verdicts[start] in LEFT_OUT and start in self._labels):
                return
            below_total = verdicts[start - 1] in LEFT_OUT and start - 1 in self._labels
            if below_total or stands_apart(rows, start):
                above = [row for row in self._data.rows if row.line < rows[start].line]
                # Totals that head their groups have data below them.
                ends_data = below_total and verdicts[0] not in LEFT_OUT
                for index in range(start, len(rows)):
                    row = rows[index]
                    is_brief = len(_words(row)) < 2 and figures(row)
                    is_unlike = len(above) > 1 and _lacks_name(row, above)
                    if verdicts[index] == "data" and is_brief and (ends_data or is_unlike):
                        verdicts[index] = "extra"
                return


def _form(row: Row, label: str) -> _Form:
    return label, row.cells.index(label), _is_dated(row)


def _words(row: Row) -> list[str]:
    return [str(cell) for cell in row.cells if not is_missing(cell) and not is_figure(cell)]


def _is_dated(row: Row) -> bool:
    return any(parse_date(str(cell)) for cell in row.cells)


def _figures_after(label: str, row: Row) -> dict[int, Decimal]:
    """Those before it are ids and years."""
    start = row.cells.index(label)
    return {column: point for column, (point, _) in figures(row).items() if column > start}


def _is_telling(found: Iterable[Decimal], digits: int = 2) -> bool:
    """Small or round numbers add up by chance."""
    return any(len(figure.normalize().as_tuple().digits) >= digits for figure in found)


def _lacks_name(row: Row, data: list[Row]) -> bool:
    """It is blank where the rows above always have a name or a date."""
    recent = data[:-21:-1]
    return any(
        cell == ""
        and not any(is_missing(other.cells[column]) for other in recent)
        and column not in figures(recent[0])
        for column, cell in enumerate(row.cells)
    )


def _breaks_pattern(row: Row, data: list[Row]) -> bool:
    """It is blank where the rows above never are, or has its label among their values."""
    for column, cell in enumerate(row.cells if data else ()):
        above = [other.cells[column] for other in data[-20:]]
        if is_missing(cell) and not any(map(is_missing, above)):
            return True
        if type(cell) is str and row_labels.TOTAL.search(cell) and all(map(is_figure, above)):
            return True
    return False
