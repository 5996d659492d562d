"""Changing a table in a CSV file or a workbook, as a list of dicts."""

import math
import os
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from thrice.documents import Table, parse_table, parse_tables
from thrice.errors import InputError
from thrice.office.column_names import (
    as_date,
    column_named,
    evaluated,
    formula_for,
    is_number,
    matching,
    plain,
)
from thrice.office.grids import Grid


class Row(dict[str, Any]):
    """A column's name need not match in case or spacing. A new name makes a new column."""

    place: int | None = None  # its row in the file

    def __missing__(self, name: str) -> Any:
        return self[column_named(name, list(self))]

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name if name in self else matching(name, self) or name, value)

    def get(self, name: str, default: Any = None) -> Any:
        found = name if name in self else matching(name, self)
        return default if found is None else self[found]


def edit_table(path: str | os.PathLike[str], sheet: str | None = None) -> "EditableTable":
    """Change `.rows` or call the table's methods, then `.save()`."""
    return EditableTable(Path(path), sheet)


class EditableTable:
    """Titles, totals and footers are no rows of it, and stay where they are."""

    def __init__(self, path: Path, sheet: str | None) -> None:
        self._path, self._sheet = path, sheet
        self._load(path.read_bytes())

    def _load(self, data: bytes) -> None:
        table = parse_table(data, self._path.name, self._sheet)
        self._grid = grid = _grid_of(data, self._path.name, table)
        tables = parse_tables(data, self._path.name) if table.part is not None else []
        others = [t for t in tables if t.sheet == table.sheet and t.part != table.part]
        self._shares_rows = any(set(other.lines) & set(table.lines) for other in others)
        self._shared_columns = {
            name
            for name, position in zip(table.columns, table.positions, strict=True)
            if any(position in other.positions for other in others)
        }
        self._places = {name: n + 1 for name, n in zip(table.columns, table.positions, strict=True)}
        self._formulas: dict[str, str] = {}
        self._read: dict[int, dict[str, Any]] = {}
        self.rows: list[Any] = []
        for line, values in zip(table.lines, table.rows, strict=True):
            row = Row(zip(table.columns, values, strict=True))
            row.place = grid.row_at(line)
            self._read[row.place] = dict(row)
            self.rows.append(row)
        self._header = self._find_header()
        self._totals = [grid.row_at(r.line) for r in table.set_aside if r.reason == "a total"]
        for name, column in self._places.items():
            grid.learn(column, {place: row[name] for place, row in self._read.items()})

    def _find_header(self) -> int | None:
        def likeness(row: int) -> tuple[int, int]:
            texts = dict(enumerate(self._grid.texts(row), 1))
            labels = {name: "".join(texts.get(n, "").split()) for name, n in self._places.items()}
            return sum(bool(t) and t in "".join(name.split()) for name, t in labels.items()), row

        first = min(self._read, default=50)
        matches, row = max(map(likeness, range(max(1, first - 50), first)), default=(0, 0))
        return row if matches else None

    @property
    def columns(self) -> list[str]:
        return sorted(self._places, key=self._places.__getitem__)

    def __iter__(self) -> Iterator[Row]:
        return iter(list(self.rows))  # a copy, so that a loop may remove rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, key: int | slice | str) -> Any:
        """A row by its index, or a column's values by its name."""
        if isinstance(key, str):
            return [row.get(column_named(key, self.columns)) for row in self.rows]
        return self.rows[key]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self.save()

    def append(self, row: Any = None, **cells: Any) -> None:
        """Above the total, if there is one. A formula column that is left out is filled in."""
        self.rows.append(self._new_row(cells if row is None else row))

    def extend(self, rows: Iterable[Any]) -> None:
        self.rows.extend(map(self._new_row, list(rows)))

    def insert(self, index: int, row: Any) -> None:
        self.rows.insert(index, self._new_row(row))

    def _new_row(self, cells: Any) -> Row:
        columns = self.columns
        if not hasattr(cells, "items"):
            if len(cells := list(cells)) > len(columns):
                raise InputError(
                    f"The row has {len(cells)} values.", f"The columns are: {', '.join(columns)}."
                )
            cells = dict(zip(columns, cells, strict=False))
        named = {
            name if name in self._places else column_named(name, columns): value
            for name, value in cells.items()
        }
        return Row({name: named.get(name) for name in columns})

    def remove(self, which: Mapping[str, Any] | int | Callable[[Row], Any]) -> int:
        """A row, its index, a test of a row, or cells that it has. Returns how many went."""
        if isinstance(which, int):
            which = self.rows[which]
        if callable(which):
            kept = [row for row in self.rows if not which(row)]
        elif isinstance(which, Row):
            kept = [row for row in self.rows if row is not which]
        else:
            kept = [row for row in self.rows if any(row[n] != v for n, v in which.items())]
        removed, self.rows[:] = len(self.rows) - len(kept), kept
        return removed

    def sort(
        self, *by: Any, reverse: bool = False, key: Any = None, ascending: bool = True
    ) -> None:
        """By columns, or by a function of a row. Empty cells come last."""
        reverse = reverse or not ascending
        keys = [k for given in (*by, key) for k in (given if isinstance(given, list) else [given])]
        for sorter in reversed([k for k in keys if k is not None] or self.columns[:1]):
            if callable(sorter):
                self.rows.sort(key=sorter, reverse=reverse)
            else:
                name = column_named(sorter, self.columns)
                self.rows.sort(key=lambda row: _order(row.get(name)), reverse=reverse)
                self.rows.sort(key=lambda row: row.get(name) in (None, ""))

    def add_column(
        self, name: str, value: Any = None, *, formula: str | None = None, after: str | None = None
    ) -> None:
        """`value` is a function of a row, a list or one value. `formula` is as `Qty * Price`."""
        columns = self.columns
        if formula:
            values = evaluated(
                formula, columns, [[plain(row.get(c)) for c in columns] for row in self.rows]
            )
        elif callable(value):
            values = [value(row) for row in self.rows]
        elif isinstance(value, Iterable) and not isinstance(value, str):
            values = list(value)
        else:
            values = [value] * len(self.rows)
        if len(values) != len(self.rows):
            raise InputError(
                f"There are {len(values)} values for {len(self.rows)} rows.", "Give one for each."
            )
        if (existing := matching(name, columns)) is None:
            self._make_column(name, column_named(after, columns) if after else columns[-1])
        if formula:
            self._formulas[existing or name] = formula
        for row, cell in zip(self.rows, values, strict=True):
            row[existing or name] = cell

    def _make_column(self, name: str, after: str) -> None:
        at = self._places[after] + 1
        self._grid.insert_column(at, self._own_rows())
        self._places = {other: n + (n >= at) for other, n in self._places.items()} | {name: at}
        if self._header:
            self._grid.put(self._header, at, name)

    def _own_rows(self) -> list[int]:
        return [*filter(None, [self._header]), *self._read]

    def rename_column(self, old: str, new: str) -> None:
        old = column_named(old, self.columns)
        if self._header is None:
            raise InputError(f"{self._path.name} has no header row.", "Its columns have no names.")
        if new != old and new in self._places:
            raise InputError(f"There is a column {new!r} already.", "Choose another name.")
        self._grid.put(self._header, self._places[old], new)
        self._formulas = {n: f.replace(old, f"[{new}]") for n, f in self._formulas.items()}
        holders: list[Any] = [self._places, self._formulas, *self._read.values(), *self.rows]
        for named in holders:
            if old in named:
                dict.__setitem__(named, new, named.pop(old))

    def remove_column(self, *names: str) -> None:
        for name in (column_named(given, self.columns) for given in names):
            at = self._places[name]
            if name in self._shared_columns:
                raise InputError(
                    f"Another table in {self._path.name} lies in the same column as {name!r}.",
                    "Empty its cells instead, by setting them to None.",
                )
            self._grid.delete_column(at, self._own_rows())
            del self._places[name]
            self._places = {other: n - (n > at) for other, n in self._places.items()}
            for named in (self._formulas, *self._read.values(), *self.rows):
                named.pop(name, None)

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        target = Path(path or self._path)
        if target.suffix.lower() != self._path.suffix.lower():
            raise InputError(
                f"{self._path.name} cannot be saved as {target.name}.",
                f"Use save_table(table.rows, {target.name!r}).",
            )
        rows = self._claimed_rows()
        places = self._arrange(rows)
        self._grid.settle(places)
        for row, place in zip(rows, places, strict=True):
            was = self._read.get(row.place or 0, {})
            for name, column in self._places.items():
                if not _is_same(value := plain(row.get(name)), was.get(name)):
                    self._grid.put(place, column, value, was.get(name))
        for name, expression in self._formulas.items() if places else ():
            first = formula_for(expression, self._places, places[0])
            self._grid.put_formulas(places, self._places[name], first)
        self._renew_total(rows)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data := self._grid.to_bytes())
        self._path = target
        self._load(data)

    def _claimed_rows(self) -> list[Row]:
        """A plain dict stands for the row of the file that it equals, if that is otherwise gone."""
        given = [row if hasattr(row, "items") else self._new_row(row) for row in self.rows]
        for name in dict.fromkeys(name for row in given for name in row):
            if matching(name, self._places) is None:
                self._make_column(name, self.columns[-1])
        free: dict[str, list[int]] = {}
        held = {getattr(row, "place", None) for row in given}
        for place in reversed([place for place in self._read if place not in held]):
            free.setdefault(repr(self._new_row(self._read[place])), []).append(place)
        rows, seen = [], set()
        for cells in given:
            row = self._new_row(cells)
            is_own = (
                isinstance(cells, Row) and cells.place in self._read and cells.place not in seen
            )
            if is_own:
                row.place = cells.place
            elif equal := free.get(repr(row)):
                row.place = equal.pop()
            seen.add(row.place)
            rows.append(row)
        return rows

    def _arrange(self, rows: list[Row]) -> list[int]:
        """Inserts, moves and deletes in the file. Returns where each of `rows` then is."""
        grid, columns = self._grid, list(self._places.values())
        order = {row.place or -index: index for index, row in enumerate(rows, 1)}
        kept = [place for place in order if place > 0]
        is_in_order = kept == sorted(kept) and not self._shares_rows
        # New rows go in before any goes out, so that no range is ever left without rows.
        end = max(self._read, default=self._header or 0)
        arriving: dict[int, list[int]] = {}
        following = end + 1
        for key in reversed(order):
            if key < 0:
                arriving.setdefault(following, []).append(key)
            elif is_in_order:
                following = key
        first = min(self._read, default=0)
        for at in sorted(arriving, reverse=True):
            like = at if at == first else max((p for p in self._read if p < at), default=None)
            grid.insert_rows(at, len(arriving[at]), like, columns)
        where, pushed = {}, 0
        for place in (*self._read, end + 1):
            for key in reversed(arriving.get(place, [])):
                where[key], pushed = place + pushed, pushed + 1
            if place <= end:
                where[place] = place + pushed
        leaving = [where[place] for place in self._read if place not in order]
        slots = sorted(where.values() if self._shares_rows else (where[key] for key in order))
        sources = [*(where[key] for key in order), *leaving]
        moves = {old: new for old, new in zip(sources, slots, strict=False) if old != new}
        if moves:
            grid.reorder(moves, columns)
        if self._shares_rows:  # the other tables need the sheet's rows
            for slot in slots[len(rows) :]:
                for column in columns:
                    grid.put(slot, column, None)
            self._totals = [total + pushed for total in self._totals if total > end]
            return slots[: len(rows)]
        if leaving:
            grid.delete_rows(leaving)
        self._totals = [total + pushed - len(leaving) for total in self._totals if total > end]
        return [slot - bisect(leaving, slot) for slot in slots]

    def _renew_total(self, rows: list[Row]) -> None:
        for name, column in self._places.items() if self._totals else ():
            old, new = (
                plain(math.fsum(v for row in some if is_number(v := plain(row.get(name)))))
                for some in (self._read.values(), rows)
            )
            for total in self._totals if old != new else ():
                self._grid.retotal(total, column, old, new)


def _grid_of(data: bytes, name: str, table: Table) -> Grid:
    if name.lower().endswith((".xlsx", ".xlsm")):
        from thrice.office.sheets import SheetGrid

        return SheetGrid(data, table.sheet)
    if name.lower().endswith((".csv", ".tsv", ".txt")):
        from thrice.office.csv_cells import Delimited

        return Delimited(data, name, max(table.positions) + 1, table.lines)
    raise InputError(
        f"{name} cannot be changed in place.", "Read it, and make an XLSX file with save_table."
    )


def _is_same(value: Any, was: Any) -> bool:
    was = plain(was)
    return bool((as_date(value) or value) == (as_date(was) or was))


def _order(value: Any) -> tuple[int, Any]:
    value = plain(value)
    return (0, value) if is_number(value) else (1, str(value).casefold())
