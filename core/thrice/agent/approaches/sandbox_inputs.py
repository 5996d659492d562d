"""Runs in the sandbox as `inputs`: the files as Thrice read them, for a script to compute on."""

import csv
import json
import os
import re
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

Result = tuple[list[str], list[list[Any]]]  # the names of the columns, and the rows

_READ = json.loads(Path(__file__).with_name("inputs.json").read_text(encoding="utf-8"))
_FOLDER = Path.cwd()  # a script may move on from it


def read_text(path: str) -> str:
    return str(_READ["texts"][os.path.normpath(path)])


def read_table(path: Any, sheet_name: str | int | None = 0, **options: Any) -> Any:
    """Stands in for pandas' readers. Options about the layout are moot, as it is already known."""
    import pandas

    pandas.set_option("display.max_rows", 200, "display.max_columns", 50, "display.width", 200)
    name = _name_of(path)
    if not _is_known(name):
        if name.lower().endswith((".xlsx", ".xlsm")):
            return pandas.read_excel(path, sheet_name=sheet_name, **options)
        return pandas.read_csv(path, **options)
    if name in _READ["refused"]:
        raise ValueError(_READ["refused"][name])
    if name not in _READ["found"]:
        return _frame(_table(name, sheet_name), {})
    if sheet_name is None:
        return {table["sheet"]: _frame(table, options) for table in _READ["tables"][name]}
    return _frame(_table(name, sheet_name), options)


def stand_in() -> None:
    """Hand pandas' readers the known tables, under whatever name a script calls them."""
    import pandas

    def read(own: Any, *given: Any, **options: Any) -> Any:
        is_known = given and _is_known(_name_of(given[0]))
        return (read_table if is_known else own)(*given, **options)

    for name in ("read_csv", "read_excel"):
        setattr(pandas, name, partial(read, getattr(pandas, name)))


def _frame(table: Any, options: dict[str, Any]) -> Any:
    """Shaped as pandas shapes the plain tables that the same call reads, or they would not join."""
    import pandas

    frame = pandas.DataFrame(table["rows"][: options.get("nrows")], columns=table["columns"])

    def labels(given: Any) -> list[Any]:
        if callable(given):
            return [column for column in frame.columns if given(column)]
        listed = [given] if isinstance(given, str | int) else given
        return [frame.columns[each] if isinstance(each, int) else each for each in listed]

    names, used = options.get("names"), options.get("usecols")
    if names is not None and (used is None or len(names) == len(frame.columns)):
        frame.columns, names = names, None
    if used is not None:
        frame = frame[sorted(labels(used), key=list(frame.columns).index)]
    if names is not None:
        frame.columns = names
    if isinstance(dates := options.get("parse_dates"), list):
        frame = frame.assign(**{name: pandas.to_datetime(frame[name]) for name in labels(dates)})
    if (index := options.get("index_col")) is not None and index is not False:
        frame = frame.set_index(labels(index))
    if size := options.get("chunksize"):
        return (frame.iloc[start : start + size] for start in range(0, len(frame), size))
    return frame


def _name_of(file: Any) -> str:
    """Within the folder, whether it is given as any kind of path or as an open file."""
    path = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
    try:
        return os.path.relpath(path, _FOLDER)
    except (TypeError, ValueError):  # it is in memory, or on another drive
        return ""


def _stamp(name: str) -> tuple[int, int] | None:
    file = _FOLDER / name
    return (file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else None


_STAMPS = {name: _stamp(name) for name in [*_READ["found"], *_READ["refused"]]}


def _is_known(name: str) -> bool:
    """One that the script found is its own once it has rewritten it."""
    return _STAMPS[name] == _stamp(name) if name in _STAMPS else name in _READ["tables"]


def query(sql: str) -> Result:
    """Run a query on the tables. Text compares without regard to case."""
    database = sqlite3.connect(":memory:")
    for part, length in [("year", 4), ("month", 7)]:
        database.create_function(part, 1, lambda date, length=length: date and date[:length])
    for name, (path, sheet) in _READ["sql_names"].items():
        table = _table(path, sheet)
        quoted = [column.replace("`", "``") for column in table["columns"]]
        columns = ", ".join(f"`{column}` COLLATE NOCASE" for column in quoted)
        database.execute(f"CREATE TABLE `{name}` ({columns})")
        marks = ", ".join("?" * len(quoted))
        database.executemany(f"INSERT INTO `{name}` VALUES ({marks})", table["rows"])
    found = database.execute(sql)
    # A total of a column goes by that column's name.
    names = [
        re.sub(r"(?i)^(?:sum|month|year)\(`?(.+?)`?\)$", r"\1", c[0]) for c in found.description
    ]
    return names, [[_tidy(cell) for cell in row] for row in found]


def _tidy(cell: Any) -> Any:
    return float(f"{cell:.13g}") if isinstance(cell, float) else cell


def _lines(result: Result) -> list[str]:
    return [", ".join("" if cell is None else str(cell) for cell in row) for row in result[1]]


def show(result: Result) -> None:
    print("\n".join(_lines(result)))


def save(path: str, result: Result, header: tuple[str, ...] = (), total: str = "") -> None:
    """Write the rows in the format that the file's name asks for."""
    (names, rows), file = result, Path(path)
    in_order = all(a == b or b not in header for a, b in zip(header, names, strict=False))
    if len(header) == len(names) and in_order:
        names = list(header)
    if not rows:
        raise ValueError("The query found no rows.")
    numeric = [place for place, cell in enumerate(rows[0]) if isinstance(cell, int | float)]
    if total and len(numeric) == 1 and total.casefold() not in map(str.casefold, names):
        names = [total if place in numeric else name for place, name in enumerate(names)]
    file.parent.mkdir(parents=True, exist_ok=True)
    ending = file.suffix.lower()
    if ending == ".xlsx":
        import openpyxl

        workbook = openpyxl.Workbook()
        for row in [names, *rows]:
            workbook.worksheets[0].append(row)
        workbook.save(file)
    elif ending == ".json":
        records = [dict(zip(names, row, strict=True)) for row in rows]
        file.write_text(json.dumps(records, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    elif ending == ".txt":
        file.write_text("".join(f"{line}\n" for line in _lines(result)), encoding="utf-8")
    else:
        with file.open("w", newline="", encoding="utf-8") as stream:
            delimiter = "\t" if ending == ".tsv" else ","
            writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
            writer.writerows([_as_text(cell) for cell in row] for row in [names, *rows])


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"[=@]|[-+].*[A-Za-z(]", cell) else cell


def _table(path: str, sheet: str | int | None) -> Any:
    tables = _READ["tables"][os.path.normpath(path)]
    if not isinstance(sheet, str) or len(tables) == 1:
        return tables[sheet if isinstance(sheet, int) else 0]
    return {table["sheet"].casefold(): table for table in tables}[sheet.casefold()]


def _keep_as_text(texts: set[str]) -> None:
    """openpyxl would turn an input's text that begins with "=" into a formula."""
    from openpyxl.cell.cell import Cell

    bind = Cell._bind_value  # type: ignore[attr-defined]

    def bind_as_text(cell: Cell, value: object) -> None:
        bind(cell, value)
        if isinstance(value, str) and value in texts:
            cell.data_type = "s"

    Cell._bind_value = bind_as_text  # type: ignore[attr-defined]


if _READ["like_formulas"]:
    _keep_as_text(set(_READ["like_formulas"]))
