"""What a text or a CSV file lost: its line ends, its encoding, its title, its cells' spelling."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from thrice.comparison.alignment import Keys, align
from thrice.comparison.report import Report, counted
from thrice.documents import Decoded, Table, decode_text, parse_table
from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.csv_cells import Delimited

_ENDS = {"\r\n": "CRLF", "\n": "LF", "\r": "CR"}


def compare_texts(report: Report, before: bytes | None, after: bytes | None) -> None:
    """A change of form alone was the goal. Beside other changes, it is an accident."""
    old, new = decode_text(before or b""), decode_text(after or b"")
    if old.text.splitlines() == new.text.splitlines():
        return
    had, has = _ends(old), _ends(new)
    if had and has and len(had) == 1 and had != has:
        text = msg("its line ends were {old} and are now {new}.", old=had[0], new=" and ".join(has))
        report.lose("form", text)
    with suppress(InputError):  # the old encoding cannot hold the new text
        if old.encode(new.text.replace("\n", "")) != new.encode(new.text.replace("\n", "")):
            was, now = _encoding(old), _encoding(new)
            report.lose("form", msg("its encoding was {old} and is now {new}.", old=was, new=now))
    if report.path.lower().endswith((".csv", ".tsv")) and before and after:
        _compare_tables(report, _Sheet.of(before, report.path), _Sheet.of(after, report.path))


def _ends(text: Decoded) -> list[str]:
    found = re.findall(r"\r\n|\r|\n", text.text.replace("\n", text.newline))
    return sorted({_ENDS[end] for end in found})


def _encoding(text: Decoded) -> str:
    return text.encoding.upper() + (" with a byte order mark" if text.mark else "")


class _Sheet(NamedTuple):
    texts: dict[int, dict[int, str]]
    keys: Keys
    delimiter: str
    data_rows: list[int]

    @classmethod
    def of(cls, data: bytes, name: str) -> "_Sheet":
        table: Table | None = None
        with suppress(InputError):
            table = parse_table(data, name)
        lines = table.lines if table else []
        cells = Delimited(data, name, max(table.positions) + 1 if table else 0, lines)
        rows = ((n, dict(enumerate(cells.texts(n)))) for n in range(1, len(cells) + 1))
        texts = {n: {c: t for c, t in row.items() if t} for n, row in rows if any(row.values())}
        keys: Keys = {n: {c: _meaning(t) for c, t in row.items()} for n, row in texts.items()}
        for line, values in zip(lines, table.rows if table else [], strict=True):
            row = keys.get(cells.row_at(line), {})
            for column, value in zip(table.positions if table else [], values, strict=True):
                if column in row:
                    row[column] = _meaning(value)
        return cls(texts, keys, cells.delimiter, [*map(cells.row_at, lines)])


def _meaning(value: object) -> Hashable:
    """The same for 007, 7 and 7.0, and for NA and nothing."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?", value):
        return float(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def _compare_tables(report: Report, old: _Sheet, new: _Sheet) -> None:
    alignment = align(old.keys, new.keys)
    respelled: dict[int, list[tuple[str, str]]] = {}
    changed = len(old.keys) != len(new.keys) or len(alignment.rows) < len(old.keys)
    changed |= any(row != moved for row, moved in alignment.rows.items())
    changed |= {c for r in new.keys.values() for c in r} != set(alignment.columns.values())
    for (row, column), (new_row, new_column) in alignment.pairs(old.keys):
        was, now = old.texts[row][column], new.texts[new_row].get(new_column, "")
        if old.keys[row][column] != new.keys[new_row].get(new_column):
            changed = True
        elif was.split() != now.split():
            respelled.setdefault(column, []).append((was, now))
    if old.delimiter != new.delimiter and (changed or respelled):
        text = msg("its separator was {old!r}, now {new!r}.", old=old.delimiter, new=new.delimiter)
        report.lose("separator", text)
    if respelled and changed:
        cells = [cell for column in respelled.values() for cell in column]
        samples = ", ".join("{} as {}".format(*c[0]) for c in list(respelled.values())[:3])
        is_accident = len(respelled) > 1 or all(now == f"{was}.0" for was, now in cells)
        text = msg(
            "{count:cell|cells} kept the value but not the spelling: {samples}.",
            count=len(cells),
            samples=samples,
        )
        report.lose("spelling", text, is_accident)
    gone = {n: " ".join(row.values()) for n, row in old.texts.items() if n not in alignment.rows}
    lose_surroundings(report, gone, old.data_rows)


def lose_surroundings(report: Report, gone: dict[int, str], data_rows: Sequence[int]) -> None:
    """Rows of data are often meant to go. A title, a header or a total seldom is."""
    first, last = min(data_rows, default=0), max(data_rows, default=0)
    for side, rows in (
        ("above", [text for number, text in gone.items() if number < first]),
        ("below", [text for number, text in gone.items() if number > last > 0]),
    ):
        if rows:
            lost = f"it lost {counted(len(rows), 'row')} {side} the table: {rows[0][:60]!r}."
            report.lose(side, lost)
