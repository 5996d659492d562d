"""pandas as a script gets it: it reads tables as Thrice does, and prints them legibly."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import pandas

from thrice import documents
from thrice.helpers.rows import Rows
from thrice.helpers.tables import frame_of

# With one of these, the script has its own idea of the layout.
_LAYOUT = {"header", "skiprows", "skipfooter", "names", "dtype", "converters"}
_LARGEST = 30 * 2**20  # bytes


def stand_in(labels: Sequence[str]) -> None:
    """`labels` are the script's strings: it gets the totals and footers that it names."""
    for name in ("read_csv", "read_excel"):
        setattr(pandas, name, _cleaning(getattr(pandas, name), labels))
    pandas.DataFrame.__str__ = _shown
    pandas.Series.__str__ = lambda self: _shown(self.to_frame(self.name or "value"))


def _cleaning(own: Callable[..., Any], labels: Sequence[str]) -> Callable[..., Any]:
    @wraps(own)
    def read(file: Any, *more: Any, **options: Any) -> Any:
        path = Path(file if isinstance(file, str | os.PathLike) else getattr(file, "name", ""))
        is_ours = documents.is_table(path) and path.is_file() and path.stat().st_size < _LARGEST
        sheet = more[0] if more else options.get("sheet_name", 0)
        if not is_ours or _LAYOUT & options.keys() or isinstance(sheet, list):
            return own(file, *more, **options)
        tables = documents.read_tables(path)
        if sheet is None:
            return {table.part or table.sheet: frame_of(table, labels) for table in tables}
        found = [t for place, t in enumerate(tables) if sheet in (place, t.sheet, t.part)]
        if not found or found[0].is_plain:
            return own(file, *more, **options)
        if documents.is_packed(path):  # a workbook's dates are dates to pandas
            typed = zip(found[0].columns, found[0].types, strict=True)
            options["parse_dates"] = [name for name, kind in typed if kind == "date"]
        return _as_asked(frame_of(found[0], labels), options)

    return read


def _as_asked(frame: Any, options: dict[str, Any]) -> Any:
    def named(given: Any) -> list[Any]:
        listed = [given] if isinstance(given, str | int) else given
        return [frame.columns[each] if isinstance(each, int) else each for each in listed]

    frame = frame[: options.get("nrows")]
    if (used := options.get("usecols")) is not None:
        frame = frame[
            [c for c in frame.columns if (used(c) if callable(used) else c in named(used))]
        ]
    if isinstance(dates := options.get("parse_dates"), list):
        frame = frame.assign(
            **{name: pandas.to_datetime(frame[name], format="mixed") for name in named(dates)}
        )
    if (index := options.get("index_col")) is not None and index is not False:
        frame = frame.set_index(named(index))
    if size := options.get("chunksize"):
        return (frame.iloc[start : start + size] for start in range(0, len(frame), size))
    return frame


def _shown(frame: Any) -> str:
    """Row numbers say nothing, but the labels of groups do."""
    numbered = frame.index.names == [None] and frame.index.dtype.kind == "i"
    frame = frame if numbered else frame.reset_index(allow_duplicates=True)
    return str(Rows([str(name) for name in frame.columns], frame.to_dict("split")["data"]))
