"""A CSV file as cells that keep their spelling, their quotation marks and their line ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from thrice.documents import decode_text
from thrice.office.spelling import Spelling

_DELIMITERS = ",;\t|"


@dataclass
class _Record:
    cells: list[str]  # as they are written
    end: str
    line: int = 0

    def widen(self, width: int) -> None:
        self.cells += [""] * (width - len(self.cells))


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    mark = re.escape(delimiter)
    cell = re.compile(rf'((?: *"[^"]*(?:""[^"]*)*")?[^{mark}\r\n]*)({mark}|\r+\n|\r|\n|\Z)')
    position, line = 0, 1
    while position < len(text):
        cells, start, end = [], position, delimiter
        while end == delimiter and (match := cell.match(text, position)):
            cells.append(match[1])
            end, position = match[2], match.end()
        yield _Record(cells, end, line)
        line += len(re.findall(r"\r+\n|\r|\n", text[start:position]))


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


class Delimited:
    def __init__(self, data: bytes, name: str, width: int = 0, lines: Sequence[int] = ()) -> None:
        """`lines` hold rows of a table that is `width` cells wide."""
        self._form = decode_text(data, name)
        text = self._form.text
        declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)

        def fit(delimiter: str) -> tuple[int, int]:
            sample = set(lines[:200])
            records = islice(_records(text, delimiter), max(sample, default=200))
            widths = [len(r.cells) for r in records if r.line in sample or not sample]
            fitting = sum(n == width for n in widths) if width else 0
            return fitting, max((widths.count(n) for n in set(widths) if n > 1), default=0)

        self.delimiter = declared[1] if declared else max(_DELIMITERS, key=fit)
        if name.lower().endswith(".tsv") and not any(mark in text for mark in _DELIMITERS):
            self.delimiter = "\t"
        self._records = list(_records(text, self.delimiter))
        self._rows = {record.line: row for row, record in enumerate(self._records, 1)}
        self._end = self._records[0].end or "\n" if self._records else "\n"
        self._ends_open = not text.endswith(("\n", "\r"))
        self._spellings: dict[int, Spelling] = {}
        self._quoted: dict[int, bool] = {}
        self._decimal = "."

    def __len__(self) -> int:
        return len(self._records)

    def row_at(self, line: int) -> int:
        return self._rows[line]

    def _written(self, row: int, column: int) -> str:
        cells = self._records[row - 1].cells if row <= len(self._records) else []
        return cells[column - 1] if column <= len(cells) else ""

    def texts(self, row: int) -> list[str]:
        return [*map(_unquoted, self._records[row - 1].cells)] if row <= len(self._records) else []

    def learn(self, column: int, cells: dict[int, Any]) -> None:
        sample = [*islice(((r, v) for r, v in cells.items() if v is not None), 1000)]
        written = [self._written(row, column) for row, _ in sample]
        samples = [(_unquoted(t), value) for t, (_, value) in zip(written, sample, strict=True)]
        self._spellings[column] = spelling = Spelling(samples, "")
        self._decimal = spelling.decimal if spelling.decimal == "," else self._decimal
        self._quoted[column] = len(written) > 1 and all(t.startswith('"') for t in written)

    def _spelling(self, column: int) -> Spelling:
        spelling = self._spellings.setdefault(column, Spelling([], ""))
        spelling.decimal = spelling.decimal or self._decimal
        return spelling

    def put(self, row: int, column: int, value: Any, was: Any = None) -> None:
        old = self._written(row, column)
        text = self._spelling(column).of(value, (_unquoted(old), was))
        self._write(row, column, text, bool(text) and self._quoted.get(column, False))

    def _write(self, row: int, column: int, text: str, quoted: bool = False) -> None:
        old = self._written(row, column)
        if quoted or old.lstrip().startswith('"') or set(text) & {self.delimiter, *'"\r\n'}:
            text = '"' + text.replace('"', '""') + '"'
        self._records[row - 1].widen(column)
        self._records[row - 1].cells[column - 1] = old[: len(old) - len(old.lstrip(" "))] + text

    def replace(self, old: str, new: str, count: int) -> int:
        """Within cells, so that a separator in the new text does not make another cell."""
        done = 0
        for row, record in enumerate(self._records, 1):
            for column, cell in enumerate(record.cells, 1):
                text = _unquoted(cell) if cell.lstrip().startswith('"') else cell.lstrip(" ")
                times = text.count(old) if count < 0 else min(text.count(old), count - done)
                if times:
                    self._write(row, column, text.replace(old, new, times))
                    done += times
        return done

    def put_formulas(self, rows: Sequence[int], column: int, first: str) -> None:
        pass

    def retotal(self, row: int, column: int, old: float, new: float) -> None:
        written = _unquoted(self._written(row, column))
        if written and self._spelling(column).of(old, (written, old)) == written:
            self.put(row, column, new, old)

    def insert_rows(self, at: int, amount: int, like: int | None, columns: Sequence[int]) -> None:
        width = len(self._records[(like or at - 1) - 1].cells)
        self._records[at - 1 : at - 1] = [_Record([""] * width, self._end) for _ in range(amount)]

    def delete_rows(self, rows: Sequence[int]) -> None:
        gone = set(rows)
        self._records = [record for row, record in enumerate(self._records, 1) if row not in gone]

    def reorder(self, rows: dict[int, int], columns: Sequence[int]) -> None:
        moved = {new: [self._written(old, c) for c in columns] for old, new in rows.items()}
        for row, cells in moved.items():
            self._records[row - 1].widen(max(columns))
            for column, cell in zip(columns, cells, strict=True):
                self._records[row - 1].cells[column - 1] = cell

    def insert_column(self, at: int, rows: Sequence[int]) -> None:
        own = set(rows)
        for row, record in enumerate(self._records, 1):
            if row in own:
                record.widen(at - 1)
            if row in own or len(record.cells) >= max(at - 1, 2):
                record.cells.insert(at - 1, "")
        self._renumber(at, 1)

    def delete_column(self, at: int, rows: Sequence[int]) -> None:
        own = set(rows)
        for row, record in enumerate(self._records, 1):
            cells = record.cells
            is_label = row not in own and at == 1 and not any(cells[1:2])
            del cells[at - 1 + is_label : at + is_label]
        self._spellings.pop(at, None)
        self._quoted.pop(at, None)
        self._renumber(at, -1)

    def _renumber(self, at: int, step: int) -> None:
        self._spellings = {c + step * (c >= at): s for c, s in self._spellings.items()}
        self._quoted = {c + step * (c >= at): q for c, q in self._quoted.items()}

    def settle(self, rows: Sequence[int]) -> None:
        pass

    def to_bytes(self) -> bytes:
        records = [r if r.end else replace(r, end=self._end) for r in self._records]
        if records and self._ends_open:
            records[-1] = replace(records[-1], end="")
        return self._form.encode("".join(self.delimiter.join(r.cells) + r.end for r in records))
