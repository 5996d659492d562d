"""What a chart of a table shows: its kind, its labels and its series."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from thrice.errors import InputError
from thrice.messages import msg
from thrice.rendering.data import Data

COLOURS = (
    *("2F6DB5", "E8862E", "3A9B6E", "C9474D", "8465B8", "8C6D4F", "D46FAE", "6F7A86", "B5A82F"),
    "35A7BD",
)
_KINDS = {
    "barh": "barh", "horizontal": "barh", "stacked": "stacked", "bar": "bar", "col": "bar",
    "line": "line", "area": "line", "pie": "pie", "do": "pie", "scatter": "scatter",
    "hist": "histogram",
}  # fmt: skip


@dataclass
class Plot:
    kind: str
    title: str
    x_label: str
    y_label: str
    labels: list[Any]
    series: dict[str, list[float | None]]


def kind_of(kind: str | None, labels: list[Any]) -> str:
    if not kind:
        is_time = all(isinstance(x, date) or re.fullmatch(r"\d{4}-\d\d", str(x)) for x in labels)
        return "line" if is_time and len(labels) > 2 else "bar"
    for start, known in _KINDS.items():
        if kind.lower().startswith(start):
            return known
    choices = ", ".join(dict.fromkeys(_KINDS.values()))
    raise InputError(
        msg("There is no chart of the kind {kind!r}.", kind=kind),
        msg("Choose from: {choices}.", choices=choices),
    )


def chosen_columns(
    data: Data, x: str | None = None, y: str | Sequence[str] | None = None
) -> tuple[int | None, list[int]]:
    """The column of labels, if there is one, and those to draw."""
    named = [data.index(name) for name in ([y] if isinstance(y, str) else y or [])]
    label = data.index(x) if x else None
    if label is not None and len(named) == 1 and not data.has_numbers(named[0]):
        label, named = named[0], [label]  # x and y the other way round, as for lying bars
    drawn = named or [index for index in data.amounts if index != label]
    if not drawn or not all(map(data.has_numbers, drawn)):
        raise InputError(
            msg("A chart needs a column of numbers."),
            msg(
                "Count or add up first. The columns are: {columns}.",
                columns=", ".join(data.columns),
            ),
        )
    others = [index for index in range(len(data.columns)) if index not in drawn]
    if label is None and not others and len(drawn) > 1:
        return drawn[0], drawn[1:]
    return next(iter(others), None) if label is None else label, drawn


def title_for(x_label: str, names: Sequence[str]) -> str:
    what = ", ".join(names)
    if re.search(r"[\u4e00-\u9fff]", x_label):
        return f"各{x_label}{what}"
    return f"{what} by {x_label}" if x_label and x_label != "Name" else what


def plan_plot(
    data: Data, kind: str | None, title: str, x: str | None, y: str | Sequence[str] | None
) -> Plot:
    if kind and kind_of(kind, []) == "histogram" and not y:
        x, y = None, x
    label, drawn = chosen_columns(data, x, y)
    labels = [n if label is None else row[label] for n, row in enumerate(data.rows, 1)]
    kind = kind_of(kind, labels)
    drawn = drawn[-1:] if kind in ("pie", "histogram") else drawn
    names = [data.columns[index] for index in drawn]
    series = {data.columns[index]: [row[index] for row in data.rows] for index in drawn}
    x_label = "" if label is None else data.columns[label]
    if kind == "histogram":
        return Plot(kind, title or names[0], names[0], "Count", labels, series)
    if kind != "scatter" and len(set(labels)) < len(labels):
        labels, series = _gathered(data, labels, drawn, None if kind == "pie" else label)
    y_label = names[0] if len(names) == 1 else ""
    return Plot(kind, title or title_for(x_label, names), x_label, y_label, labels, series)


def _gathered(
    data: Data, labels: list[Any], drawn: list[int], label: int | None
) -> tuple[list[Any], dict[str, list[float | None]]]:
    """Rows with one label are added up, unless another column tells them apart as series."""
    groups = None
    for index in range(len(data.columns)) if label is not None and len(drawn) == 1 else ():
        names = [row[index] for row in data.rows]
        tells_apart = len(set(zip(labels, names, strict=True))) == len(labels)
        is_repeated = len(set(names)) <= min(len(COLOURS), len(names) // 2)
        if tells_apart and is_repeated and not data.has_numbers(index):
            groups = names
    sums: dict[str, dict[Any, float]] = {}
    for number, row in enumerate(data.rows):
        for index in drawn:
            totals = sums.setdefault(str(groups[number]) if groups else data.columns[index], {})
            if row[index] is not None:
                totals[labels[number]] = totals.get(labels[number], 0) + row[index]
    distinct = list(dict.fromkeys(labels))
    return distinct, {name: [*map(totals.get, distinct)] for name, totals in sums.items()}
