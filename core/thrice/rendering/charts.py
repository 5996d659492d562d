"""Drawing a chart as a picture."""

import io
import math
import textwrap
import threading
import warnings
from datetime import date
from typing import Any

import matplotlib
from matplotlib import dates, ticker
from matplotlib.figure import Figure

from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.column_names import is_number
from thrice.rendering import font_search
from thrice.rendering.plots import COLOURS, Plot

_SLICES = 9
_LABELS = 24  # as many as can be read along an axis
_STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.parse_math": False,  # $5 and $6 are prices
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9AA3AD",
    "axes.axisbelow": True,
    "axes.titlesize": 14,
    "axes.titlepad": 14,
    "grid.color": "#E4E7EB",
    "legend.frameon": False,
    "svg.hashsalt": "thrice",
}
_DRAWING = threading.Lock()  # matplotlib's settings belong to the whole process


def chart_bytes(plot: Plot, form: str) -> bytes:
    words = [plot.title, plot.x_label, plot.y_label, *plot.series, *map(str, plot.labels)]
    style: Any = _STYLE | {"font.family": _families("".join(words))}
    stream = io.BytesIO()
    with _DRAWING, matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
        axes = figure.add_subplot()
        axes.set_prop_cycle(color=[f"#{colour}" for colour in COLOURS])
        axes.set_title(textwrap.fill(plot.title, 64))
        if plot.kind == "pie":
            _pie(axes, plot)
        else:
            _on_axes(axes, plot)
        figure.savefig(stream, format=form)
    return stream.getvalue()


def _families(text: str) -> list[str]:
    families, missing = ["DejaVu Sans"], font_search.beyond_bundled(text)
    for font in font_search.system_fonts() if missing else ():
        if missing and missing & font_search.characters_of(font.path):
            families.append(font.name)
            missing -= font_search.characters_of(font.path)
    if letters := sorted(filter(str.isalpha, missing)):
        raise InputError(
            msg("No font on this computer has {letters}.", letters="".join(letters[:5])),
            msg("Install one, such as Noto Sans CJK for Chinese."),
        )
    return families


def _figure(value: float, _: object = None) -> str:
    if math.isnan(value):
        return ""
    return f"{value:,.2f}".removesuffix(".00") if abs(value) >= 1 else f"{value:.3g}"


def _tick(value: float, _: object = None) -> str:
    return f"{value:,.12g}"


def _floats(values: list[float | None]) -> list[float]:
    return [math.nan if value is None else value for value in values]


def _shown(label: object) -> str:
    return "(empty)" if label is None else str(label)


def _on_axes(axes: Any, plot: Plot) -> None:
    longest = max(len(_shown(label)) for label in plot.labels)
    is_named = all(isinstance(x, str) and not x[0].isdigit() for x in plot.labels if x is not None)
    is_crowded = len(plot.labels) > _LABELS or (len(plot.labels) > 6 and longest > 16)
    lying = plot.kind == "barh" or (plot.kind == "bar" and is_named and is_crowded)
    along, across = (axes.yaxis, axes.xaxis) if lying else (axes.xaxis, axes.yaxis)
    if plot.kind == "histogram":
        values = [value for value in next(iter(plot.series.values())) if value is not None]
        axes.hist(values, bins="sturges", edgecolor="white")
        across.set_major_locator(ticker.MaxNLocator(integer=True))
    elif plot.kind in ("line", "scatter"):
        _points(axes, plot)
    else:
        _bars(axes, plot, lying)
    along.set_label_text("" if plot.x_label == "Name" else plot.x_label)
    across.set_label_text(plot.y_label)
    across.set_major_formatter(ticker.FuncFormatter(_tick))
    across.grid(True)
    if len(plot.series) > 1:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _bars(axes: Any, plot: Plot, lying: bool) -> None:
    count, is_stacked = len(plot.labels), plot.kind == "stacked"
    side_by_side = 1 if is_stacked else len(plot.series)
    width = 0.75 / side_by_side
    ends = {True: [0.0] * count, False: [0.0] * count}  # of what is stacked above and below zero
    for number, (name, series) in enumerate(plot.series.items()):
        values, offset = _floats(series), (number % side_by_side - (side_by_side - 1) / 2) * width
        places = [place + offset for place in range(count)]
        starts = [ends[value >= 0][place] for place, value in enumerate(values)]
        bars = (axes.barh if lying else axes.bar)(places, values, width, starts, label=name)
        if is_stacked:
            for place, value in enumerate(series):
                ends[(value or 0) >= 0][place] += value or 0
        elif count * side_by_side <= (60 if lying else 14):
            axes.bar_label(bars, [*map(_figure, values)], padding=3, fontsize=9)
    if lying:
        axes.figure.set_figheight(min(40, max(4.8, 1.4 + 0.26 * count * side_by_side)))
        axes.set_yticks(range(count), [textwrap.fill(_shown(x), 40) for x in plot.labels])
        axes.set_ylim(count - 0.4, -0.6)
        axes.margins(x=0.1)
    else:
        _name_ticks(axes, plot.labels)
        axes.margins(y=0.1)


def _points(axes: Any, plot: Plot) -> None:
    is_time = all(isinstance(label, date) for label in plot.labels)
    is_scale = is_time or all(map(is_number, plot.labels))
    places = list(range(len(plot.labels)))
    if is_scale:
        places = list(dates.date2num(plot.labels)) if is_time else plot.labels  # type: ignore[no-untyped-call]
    for name, values in plot.series.items():
        xs, ys = zip(*sorted(zip(places, _floats(values), strict=True)), strict=True)
        if plot.kind == "scatter":
            axes.scatter(xs, ys, label=name, alpha=0.8)
        else:
            axes.plot(xs, ys, label=name, marker="o" if len(xs) <= 40 else "", markersize=4)
    if is_time:
        locator = dates.AutoDateLocator(minticks=3, maxticks=9)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    elif not is_scale:
        _name_ticks(axes, plot.labels)
    elif all(isinstance(label, int) for label in plot.labels):
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        axes.ticklabel_format(axis="x", style="plain", useOffset=False)


def _name_ticks(axes: Any, labels: list[Any]) -> None:
    places = range(0, len(labels), math.ceil(len(labels) / _LABELS))
    names, room = [_shown(labels[place]) for place in places], 72 // len(places)
    if all(len(word.encode("gb18030")) <= room for name in names for word in name.split()):
        axes.set_xticks(places, [textwrap.fill(name, room) for name in names])
    else:
        axes.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor")


def _pie(axes: Any, plot: Plot) -> None:
    values = next(iter(plot.series.values()))
    slices = [(v, _shown(label)) for v, label in zip(values, plot.labels, strict=True) if v]
    slices.sort(reverse=True)
    if not slices or slices[-1][0] < 0:
        raise InputError(msg("A pie can show only amounts above zero."), msg('Use kind="bar".'))
    if len(slices) > _SLICES + 1:
        rest = slices[_SLICES:]
        slices[_SLICES:] = [(sum(value for value, _ in rest), f"{len(rest)} others")]
    axes.pie(
        [value for value, _ in slices],
        startangle=90,
        counterclock=False,
        autopct=lambda share: f"{share:.0f}%" if share >= 4 else "",
        pctdistance=0.72,
        textprops={"color": "white"},
        wedgeprops={"edgecolor": "white"},
    )
    names = [f"{textwrap.fill(name, 28)}: {_figure(value)}" for value, name in slices]
    axes.legend(axes.patches, names, loc="center left", bbox_to_anchor=(1, 0.5))
