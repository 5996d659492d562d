"""A field's values as dates or amounts, where most of them are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from thrice.documents import Date, Number, parse_number
from thrice.extraction.excerpts import Cell, Record
from thrice.extraction.finding import amounts_in, dates_in
from thrice.messages import msg

Habit = TypeVar("Habit")


def type_column(records: Sequence[Record], name: str) -> None:
    """What a spelling leaves open is settled by the rest of its document, and then by the other
    documents if they all agree."""
    holders = [record for record in records if name in record.cells]
    texts = [record.cells[name].text for record in holders]
    if _most(texts, _date):
        orders = [_only(d.proven_day_first for _, d in dates_in(r.text)) for r in holders]
        usual = _only(orders)
        for record, order in zip(holders, orders, strict=True):
            record.cells[name] = _as_date(record.cells[name], usual if order is None else order)
    elif _most(texts, _is_amount):
        marks = [_only(n.proven_mark for _, n in amounts_in(r.text)) for r in holders]
        for record, mark in zip(holders, marks, strict=True):
            record.cells[name] = _as_amount(record.cells[name], mark or _only(marks))


def _most(texts: Sequence[str], fits: Callable[[str], object]) -> bool:
    return sum(bool(fits(text)) for text in texts) * 2 >= len(texts)


def _only(habits: Iterable[Habit | None]) -> Habit | None:
    proven = {habit for habit in habits if habit is not None}
    return proven.pop() if len(proven) == 1 else None


def _date(text: str) -> Date | None:
    """A time of day may stand beside it, but no words."""
    found = list(dates_in(text))
    rest = "".join(text[:start] + text[end:] for (start, end), _ in found)
    return found[0][1] if len(found) == 1 and sum(map(str.isalpha, rest)) <= len("pm") else None


def _number(text: str) -> Number | None:
    number = parse_number(text)
    return number if number and not number.is_code and number.unit != "%" else None


def _is_amount(text: str) -> bool:
    """Bare digits may be the number of an invoice."""
    return _number(text) is not None and not text.isdigit()


def _as_date(cell: Cell, day_first: bool | None) -> Cell:
    if not (parsed := _date(cell.text)):
        return replace(cell, doubt=cell.doubt or msg("not a whole date"))
    value = date.fromisoformat(parsed.value(day_first is not False)[:10])
    is_open = parsed.is_ambiguous and day_first is None
    return replace(
        cell, value=value, doubt=cell.doubt or is_open * msg("day and month may be swapped")
    )


def _as_amount(cell: Cell, mark: str | None) -> Cell:
    if not (number := _number(cell.text)):
        return replace(cell, doubt=cell.doubt or msg("not an amount"))
    is_open = number.is_ambiguous and mark is None
    doubt = cell.doubt or is_open * msg("its separator may mark thousands or decimals")
    value = number.value("," if mark == "," else ".")
    return replace(cell, value=value, unit=number.unit, doubt=doubt)
