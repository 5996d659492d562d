"""What a script takes for granted about a file, and whether another file bears it out."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence

from pydantic import Field

from thrice.agent.context.file_cache import FileCache
from thrice.agent.goal.file_kinds import suffix_of
from thrice.agent.learning.solutions.scripts import literals_of, queries_in
from thrice.documents import Table
from thrice.events import Frozen
from thrice.helpers.sql_names import letters_of
from thrice.messages import msg

_FEW_VALUES = 3


class Pick(Frozen):
    """The script picks rows by some of a column's values. Only their digests are kept."""

    sheet: int
    column: str
    values: tuple[str, ...]
    among: tuple[str, ...] = ()  # all that there were, if the script seems to know them all


class Shape(Frozen):
    path: str
    form: tuple[str, ...] = Field(min_length=1)  # its kind, then its columns or keys
    types: dict[str, str] = Field(default_factory=dict)  # of the columns that the script may use
    strict: bool = False  # whether whole numbers are a type of their own
    picks: tuple[Pick, ...] = ()
    text: tuple[str, ...] = ()  # what the script looks for in a text

    @property
    def is_plain_text(self) -> bool:
        return len(self.form) == 1


def shape_of(folder: FileCache, path: str, scripts: Sequence[str], goal: str) -> Shape:
    code, tables = "\n".join(scripts), folder.tables(path)
    strings = {text.strip("%") for script in scripts for text in literals_of(script)}
    sought = (s for s in strings if not tables and re.search(r"\w\w", s) and s in folder.text(path))
    strict = bool(re.search(r"(?i)\bint\b|\binteger\b", code))
    # Unlike a query, pandas can sum whichever columns hold numbers, and skip the others.
    unnamed = not all(any(queries_in(script)) for script in scripts)
    types = {
        column: kind
        for column, kind in _types(tables, strict).items()
        if letters_of(column) in letters_of(code) or (unnamed and kind.endswith("numbers"))
    }
    return Shape(
        path=path,
        form=form_of(folder, path),
        strict=strict,
        types=types,
        picks=tuple(_picks(tables, {text.casefold() for text in strings}, goal.casefold())),
        text=tuple(sorted(sought)),
    )


def misfit(shape: Shape, folder: FileCache, path: str) -> str:
    """Why the script cannot be trusted with this file, or nothing."""
    form, tables = form_of(folder, path), folder.tables(path)
    if form[0] != shape.form[0]:
        return msg(
            "{path} is another kind of file than {original}.", path=path, original=shape.path
        )
    if form != shape.form:
        now, then = (", ".join(each[1:21]) for each in (form, shape.form))
        return msg(
            "{path} has {now}, where {original} had {then}.",
            path=path,
            now=now,
            original=shape.path,
            then=then,
        )
    for column, kind in _types(tables, shape.strict).items():
        if shape.types.get(column, kind) != kind:
            return msg(
                "The column {column} of {path} holds {kind}, not {expected}.",
                column=column,
                path=path,
                kind=kind,
                expected=shape.types[column],
            )
    for pick in shape.picks:
        known = pick.sheet < len(tables) and pick.column in tables[pick.sheet].columns
        values = _values(tables[pick.sheet], pick.column) if known else set()
        found = set(map(_digest, values))
        folded = {_folded(value) for value in values if _digest(value) in pick.values}
        respelled = any(_folded(v) in folded and _digest(v) not in pick.values for v in values)
        if respelled or not found.issuperset(pick.values) or (pick.among and found - {*pick.among}):
            return msg(
                "The column {column} of {path} has other values than the script expects.",
                column=pick.column,
                path=path,
            )
    if absent := [text for text in shape.text if text not in folder.text(path)]:
        return msg(
            "The script looks for {name!r}, which is not in {path}.", name=absent[0], path=path
        )
    return ""


def form_of(folder: FileCache, path: str) -> tuple[str, ...]:
    kind = suffix_of(path)
    if tables := folder.tables(path):
        sheets = [f"{table.sheet}: " if len(table.sheets) > 1 else "" for table in tables]
        return kind, *(s + c for s, t in zip(sheets, tables, strict=True) for c in t.columns)
    text = folder.text(path)
    if folder.content(path).replace(b"\r\n", b"\n") != text.encode():
        kind += ", decoded"
    try:
        return kind, *sorted(set(_keys(json.loads(text), "") if kind == "json" else ()))
    except (ValueError, RecursionError):
        return (kind,)


def _keys(value: object, within: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _keys(item, f"{within}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{within}[]")
    else:
        yield f"{within} ({type(value).__name__.replace('int', 'float')})"


def _types(tables: list[Table], strict: bool) -> dict[str, str]:
    """`int()` drops what a number has after its point."""
    whole = msg("whole numbers") if strict else "numbers"
    names = {"integer": whole, "number": "numbers", "date": "dates", "text": "text"}
    return {c: names[kind] for t in tables for c, kind in zip(t.columns, t.types, strict=True)}


def _picks(tables: list[Table], strings: set[str], goal: str) -> Iterator[Pick]:
    for sheet, table in enumerate(tables):
        sought = strings - {column.casefold() for column in table.columns} - {""}
        for column in table.columns:
            values = _values(table, column)
            if not (picked := {value for value in values if _folded(value) in sought}):
                continue
            guessed = [value for value in picked if _folded(value) not in goal]
            closed = guessed and (len(values) <= _FEW_VALUES or 2 * len(guessed) >= len(values))
            yield Pick(
                sheet=sheet,
                column=column,
                values=tuple(sorted(map(_digest, picked))),
                among=tuple(sorted(map(_digest, values))) if closed else (),
            )


def _values(table: Table, column: str) -> set[str]:
    place = table.columns.index(column)
    return {cell for row in table.rows if isinstance(cell := row[place], str)}


def _folded(value: str) -> str:
    return value.strip().casefold()


def _digest(value: str) -> str:
    return hashlib.sha256(value.encode(errors="replace")).hexdigest()[:12]
