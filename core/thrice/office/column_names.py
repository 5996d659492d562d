"""Column names as a script gives them: nearly right, or inside a formula."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from thrice.errors import InputError
from thrice.messages import msg


class NoSuchColumn(InputError, KeyError):
    pass


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return re.sub(r"[\s_.()\[\]-]+", "", name).casefold()


def matching(name: object, columns: Iterable[str]) -> str | None:
    """Case, spaces and punctuation need not match."""
    names = list(columns)
    if name in names:
        return str(name)
    found = [column for column in names if _bare(column) == _bare(str(name))]
    return found[0] if len(found) == 1 else None


def column_named(name: object, columns: Sequence[str]) -> str:
    if (found := matching(name, columns)) is None:
        raise NoSuchColumn(
            msg("There is no column {name!r}.", name=name),
            msg("Choose from: {choices}.", choices=", ".join(columns)),
        )
    return found


def plain(value: Any) -> Any:
    """A value of NumPy or pandas as one of Python's own. What is missing is None."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if type(value).__name__ == "datetime64":
        value = value.astype("datetime64[us]")
    if hasattr(value, "to_pydatetime"):
        value = value.to_pydatetime()
    elif hasattr(value, "dtype") and getattr(value, "size", 0) == 1:
        value = value.item()
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float):  # 15 digits, as in a spreadsheet, make 0.1 + 0.2 read 0.3
        return None if value != value else float(f"{value:.15g}")
    if isinstance(value, datetime):
        value = value.replace(tzinfo=None)
        return value.date() if value.time() == datetime.min.time() else value
    return value


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def as_date(value: object) -> date | None:
    """A date, or its ISO spelling."""
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", value):
        try:
            value = plain(datetime.fromisoformat(value))
        except ValueError:
            return None
    return value if isinstance(value, date) else None


def formula_for(expression: str, places: dict[str, int], row: int) -> str:
    """`Qty * Price` as `=B2*C2`, given each column's number."""
    from openpyxl.utils import get_column_letter

    cells = {name.casefold(): f"{get_column_letter(n)}{row}" for name, n in places.items()}
    names = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    token = rf'"[^"]*"|\[@?({names})\]|\'({names})\'|(?<![\w$])({names})(?![\w(!])|\s+'

    def spelled(match: re.Match[str]) -> str:
        name = match[1] or match[2] or match[3]
        return cells[name.casefold()] if name else match[0].strip()

    return "=" + re.sub(token, spelled, expression.removeprefix("="), flags=re.IGNORECASE)


def evaluated(expression: str, columns: list[str], rows: list[list[Any]]) -> list[Any]:
    """The result of a formula over column names, in each row."""
    import formualizer

    from thrice.office.calculation import as_stored
    from thrice.office.references import copied

    places = {name: number for number, name in enumerate(columns, 1)}
    first = as_stored(formula_for(expression, places, 2), "the new column")
    if not rows:
        return []
    book, place = formualizer.Workbook(), len(columns) + 1
    book.add_sheet("Table")
    book.set_values_batch("Table", 2, 1, [[as_date(v) or v for v in row] for row in rows])
    book.set_formulas_batch("Table", 2, place, [[copied(first, n)] for n in range(len(rows))])
    unknown = InputError(
        msg(
            "The formula {expression!r} has a name that is no column and no function.",
            expression=expression,
        ),
        msg("The columns are: {columns}.", columns=", ".join(columns)),
    )
    try:
        book.evaluate_all()
    except formualizer.ExcelEvaluationError:
        raise unknown from None
    values = [book.get_value("Table", row, place) for row in range(2, len(rows) + 2)]
    if any(isinstance(value, dict) and value.get("kind") == "Name" for value in values):
        raise unknown
    return [None if isinstance(value, dict) else plain(value) for value in values]
