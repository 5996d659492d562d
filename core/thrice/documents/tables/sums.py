"""Whether a row's figures are the sums of other rows, at the same cost however many those are."""

from collections import defaultdict
from decimal import Decimal
from operator import sub

from thrice.documents.sheets.grid import Cell, Row
from thrice.documents.values.quantities import parse_quantity

Readings = tuple[Decimal, Decimal]  # with a decimal point, and with a decimal comma

_ZERO = Decimal(), Decimal()
_ROUNDING = Decimal("0.011")


class Sums:
    """Running sums of `rows`, which may grow. A column is added up when it is first asked for."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._running: dict[int, list[Readings]] = defaultdict(lambda: [_ZERO])

    def found_in(
        self, total: Row, start: int = 0, end: int | None = None, times: int = 1
    ) -> dict[int, Decimal]:
        """By column, the figures in `total` that, `times` over, are the sum of rows[start:end]."""
        end = len(self.rows) if end is None else end
        stated = figures(total) if start < end else {}
        all_zero = not any(map(any, stated.values()))
        return {
            column: figure
            for column, readings in stated.items()
            if any(readings) or all_zero
            for found in map(sub, self._up_to(end, column), self._up_to(start, column))
            for figure in readings
            if abs(found - figure * times) <= _ROUNDING * times
        }

    def _up_to(self, end: int, column: int) -> Readings:
        running = self._running[column]
        for row in self.rows[len(running) - 1 : end]:
            point, comma = _readings(row.cells[column]) or _ZERO
            running.append((running[-1][0] + point, running[-1][1] + comma))
        return running[end]


def figures(row: Row) -> dict[int, Readings]:
    return {column: found for column, cell in enumerate(row.cells) if (found := _readings(cell))}


def _readings(cell: Cell) -> Readings | None:
    if isinstance(cell, Decimal):
        return cell, cell
    number = parse_quantity(cell)
    return (number.value("."), number.value(",")) if number else None
