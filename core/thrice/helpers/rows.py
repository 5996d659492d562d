"""What a query found, as text and as a file."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Rows(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]

    def __str__(self) -> str:
        """A name that fills every row is said once. Equal figures may each count, and stay."""
        first = self.rows[:1]
        is_one_name = len(self.columns) == 1 and first and isinstance(first[0][0], str)
        if is_one_name and all(row == first[0] for row in self.rows):
            return str(first[0][0])
        return self._text()

    def _text(self) -> str:
        """One row or one column is a plain list, and anything larger a Markdown table."""
        cells = [[cell_text(cell) for cell in row] for row in self.rows]
        if len(cells) < 2 or len(self.columns) < 2:
            return "\n".join(", ".join(row) for row in cells)
        lines = [self.columns, ["---"] * len(self.columns), *cells]
        escaped = ([re.sub(r"\s+", " ", c).replace("|", "\\|") for c in line] for line in lines)
        return "\n".join(f"| {' | '.join(line)} |" for line in escaped)

    @classmethod
    def from_text(cls, text: str) -> "Rows | None":
        """The table that `str` gave as this text, if it did."""
        lines = [
            [cell.strip().replace("\\|", "|") for cell in line[1:-1].split(" | ")]
            for line in text.split("\n")
        ]
        rows = cls(lines[0], [[cell or None for cell in line] for line in lines[2:]])
        return rows if str(rows) == text else None

    def rendered(self, name: str, chart: str | bool = False, total_row: bool = False) -> bytes:
        """In the format that the file's name asks for."""
        ending = Path(name).suffix.lower()
        records = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        if ending == ".json":
            return f"{json.dumps(records, indent=2, ensure_ascii=False)}\n".encode()
        if ending in (".txt", ".md"):
            return f"{self._text()}\n".encode()
        from thrice import rendering
        from thrice.rendering.plots import title_for

        data, form = (self.columns, self.rows), ending[1:]
        if form in ("png", "svg") or (chart and form == "pdf"):
            return rendering.render_chart(
                data, form, kind=chart if isinstance(chart, str) else None
            )
        if form in ("docx", "pdf"):
            is_a_breakdown = 1 < len(self.columns) <= 3
            title = title_for(self.columns[0], self.columns[1:]) * is_a_breakdown
            return rendering.render_table(
                data, form, title=title or Path(name).stem, total=total_row
            )
        return rendering.render_table(data, form, chart=form == "xlsx" and chart, total=total_row)

    def named(self, header: Sequence[str] = (), total: str = "") -> "Rows":
        """`total` names the one column of numbers, which a query names as it likes."""
        columns = list(header) if len(header) == len(self.columns) else self.columns
        numeric = [isinstance(cell, int | float) for row in self.rows[:1] for cell in row]
        if total and sum(numeric) == 1 and total.casefold() not in map(str.casefold, columns):
            columns = [total if n else name for n, name in zip(numeric, columns, strict=True)]
        return self._replace(columns=columns)

    def save(self, path: str, header: Sequence[str] = (), total: str = "", **form: Any) -> None:
        """`form` takes the options of `rendered`."""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(self.named(header, total).rendered(path, **form))


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.13g}"
    return "" if cell is None else str(cell)
