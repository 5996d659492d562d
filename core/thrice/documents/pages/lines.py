"""From pieces of text with their places to lines, and to tables whose empty cells stay empty."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from thrice.documents.document import Box, Section
from thrice.documents.formats.inline_tables import are_names
from thrice.documents.tables.columns import is_value
from thrice.messages import msg

_PROSE_BYTES = 30  # in which a Chinese character counts for as much as it says
_LEADS_ON = re.compile(r"[^\w\s–—-]|\(?\w{1,2}(?:\.\d+)*[.)]|.*[:：]")  # a bullet, a label, a $
_RULE = re.compile(r"[-=─ ]{4,}")  # as typed under a header


class Piece(NamedTuple):
    """Words with no wide gap between them. `top` is less than `bottom`."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    is_entry: bool = False  # typed into a form

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def is_prose(self) -> bool:
        return len(self.text.encode()) > _PROSE_BYTES

    def is_level_with(self, other: "Piece") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.5 * min(self.height, other.height)

    def overlap(self, other: "Piece") -> float:
        """Across the page. A gap is below zero."""
        return min(self.right, other.right) - max(self.left, other.left)


Line = list[Piece]


class Layout:
    """Pages in turn, since a table may run on without repeating its header."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self._note = note
        self._columns: Line = []  # the last table's, each with its name

    def section(self, pieces: Sequence[Piece], page: int, size: tuple[float, float]) -> Section:
        """`pieces` are in reading order."""
        lines = [_cells(line) for line in _lines(pieces)]
        lines = [line for line in lines if not all(_RULE.fullmatch(cell.text) for cell in line)]
        written = [pair for table in _tables(lines) for pair in self._written(table, page)]
        headers = [header for _, header in written]
        text = "\n".join(text for text, _ in written)
        boxes = [_box(_around(line), *size) for line in lines]
        return Section(text, page, headers=headers if any(headers) else (), boxes=boxes)

    def _written(self, table: list[Line], page: int) -> list[tuple[str, str]]:
        """Each line's text, and the header that it stands under."""
        plain = [(" | ".join(cell.text for cell in line), "") for line in table]
        if depth := _depth(table):
            self._columns = []
            named = [*_records(table[:depth], table[depth:])]
            if sum(len(line) > 1 for line in table[depth + len(named) :]) > 1:
                self._note(
                    msg(
                        "On page {page}, a table's records take several lines,"
                        " and it is not sure which heading each value belongs to.",
                        page=page,
                    )
                )
            return [*plain[:depth], *((text, "") for text in named), *plain[depth + len(named) :]]
        has_header = _is_header(table[0])
        rows = [line for line in table[has_header:] if len(line) > 1]
        if not any(map(_has_figure, rows)):
            return plain
        if has_header:
            self._columns = _columns(table[0], rows)
        elif not _runs_on(rows, self._columns):
            return [(_with_gaps(line, rows), "") for line in table]
        names = [column.text for column in self._columns]
        written = plain[:has_header]
        for line, (text, _) in zip(table[has_header:], plain[has_header:], strict=True):
            has_gaps = 1 < len(line) < len(names) and _has_figure(line)
            if has_gaps and (places := _places(line, self._columns)):
                pairs = zip(places, line, strict=True)
                text = " | ".join(f"{names[at]}: {cell.text}" for at, cell in pairs)
            written.append((text, " | ".join(names)))
        return written


def in_reading_order(pieces: Sequence[Piece]) -> list[Piece]:
    """From top to bottom, but one column of prose after the other."""
    ordered = sorted(pieces, key=lambda piece: piece.top + piece.bottom)
    prose = [piece for piece in ordered if piece.is_prose]
    gutters = [
        b.left - a.height / 2
        for a in prose
        for b in prose
        if a.right < b.left and a.is_level_with(b)
    ]
    if len(gutters) < max(3, len(prose) / 4):
        return ordered
    gutter = sorted(gutters)[len(gutters) // 4]
    found: list[Piece] = []
    right: list[Piece] = []
    for piece in ordered:
        if piece.left < gutter < piece.right - piece.height:
            found, right = found + in_reading_order(right), []
        (right if piece.left >= gutter else found).append(piece)
    return found + in_reading_order(right)


def _lines(pieces: Iterable[Piece]) -> list[Line]:
    """A piece joins its line even if it was drawn much later, as a form's values are, or the
    columns of some tables. Columns of prose stay apart."""
    lines: list[Line] = []
    prose: set[Piece] = set()
    last: Piece | None = None
    for piece in pieces:
        ends_paragraph = last and last.is_prose and abs(last.left - piece.left) < piece.height * 3
        prose.update([piece] if piece.is_prose or ends_paragraph else [])
        for line in reversed(lines[-300:]):
            if piece.is_level_with(line[0]) and (
                piece.is_entry or _joins(piece, line, prose if line is not lines[-1] else set())
            ):
                line.append(piece)
                break
        else:
            lines.insert(_place_below(piece, lines) if piece.is_entry else len(lines), [piece])
        last = piece
    return lines


def _joins(piece: Piece, line: Line, prose: set[Piece]) -> bool:
    both = [piece, *line]
    return all(piece.overlap(other) < piece.height / 2 for other in line) and (
        prose.isdisjoint(both) or _has_figure(both)
    )


def _place_below(piece: Piece, lines: list[Line]) -> int:
    above = (at for at, line in enumerate(lines) if line[0].top <= piece.top)
    return 1 + max(above, key=lambda at: lines[at][0].top, default=-1)


def _cells(line: Line) -> Line:
    cells: Line = []
    for piece in sorted(line, key=lambda piece: piece.left):
        before = cells[-1] if cells else None
        if before and (
            before.overlap(piece) > -0.1 * piece.height or _LEADS_ON.fullmatch(before.text)
        ):
            cells[-1] = _around([before, piece], f"{before.text} {piece.text}")
        else:
            cells.append(piece)
    return cells


def _tables(lines: list[Line]) -> Iterator[list[Line]]:
    """Each line is in one group. A cell that wraps leaves short lines inside its table."""
    table: list[Line] = []
    for at, line in enumerate(lines):
        is_stacked = len(table) < 3 and _depth([*table, *lines[at : at + 12]]) > len(table)
        if table and (not _goes_on(table, line) or (_starts_anew(table, line) and not is_stacked)):
            yield table
            table = []
        table.append(line)
    if table:
        yield table


def _goes_on(table: list[Line], line: Line) -> bool:
    span, above = _around(table[0]), _around(table[-1])
    is_near = -above.height < line[0].top - above.top < above.height * 5
    is_inside = len(line) > 1 or line[0].right - line[0].left < (span.right - span.left) / 2
    return len(table[0]) > 1 and is_near and is_inside


def _starts_anew(table: list[Line], line: Line) -> bool:
    """A row of words is a header only if it is wider than the rows above, does not line up
    with them, or is set off."""
    if not _is_header(line):
        return False
    if len(table) < 2 or len(line) > max(map(len, table)):
        return len(line) > len(table[0]) or not _is_header(table[0])
    above = [cell for row in table[:1] + table[-30:] for cell in row]
    strays = sum(all(_offset(cell, other) for other in above) for cell in line[1:])
    has_caption = len(table[-1]) == 1
    if (strays * 2 >= len(line) or (strays and has_caption)) and any(map(_has_figure, table)):
        return True
    steps = [lower[0].top - upper[0].top for upper, lower in pairwise([*table[-4:], line])]
    return steps[-1] > 1.3 * max(steps[:-1])


def _runs_on(rows: list[Line], columns: Line) -> bool:
    """A lone line may fit the last table by chance, unless it fills every column."""
    is_enough = len(rows) > 1 or len(rows[0]) == len(columns)
    return is_enough and all(_places(line, columns, True) for line in rows)


def _depth(table: list[Line]) -> int:
    """How many lines each record takes, if there is a line of the header for each. Else 0."""
    for depth in (2, 3):
        headers, body = table[:depth], table[depth:]
        names = [[cell.text for cell in header] for header in headers]
        if len(body) < 2 * depth or not all(map(are_names, names)):
            break
        if any(name[0].isdigit() for name in names[-1]):  # figures with marks, or years
            break
        shapes = [_shape(line, headers) for line in body]
        trios = [*zip(shapes, shapes[1:], shapes[depth:], strict=False)]
        leads = [_likeness(shape, later) - _likeness(shape, below) for shape, below, later in trios]
        is_regular = (
            sum(lead > 0 for lead in leads) > 0.6 * len(leads) and sum(leads) > len(leads) / 5
        )
        is_filled = sum(len(line) > 1 for line in body) > 0.8 * len(body)
        if is_filled and (is_regular or _spaced(body, depth)):
            return depth
    return 0


def _records(headers: list[Line], body: list[Line]) -> Iterator[str]:
    """Each value with its name, for as long as the lines keep to their pattern."""
    depth, starts = len(headers), _spaced(body, len(headers))
    shapes = [_shape(line, headers) for line in body]
    columns = [_columns(header, body[at::depth]) for at, header in enumerate(headers)]
    turn = -1
    for at, line in enumerate(body):
        if starts:
            turn = 0 if at in starts else turn + 1
        else:
            likeness = [_likeness(shapes[at], shape) for shape in shapes[:depth]]
            turn = at % depth if likeness[at % depth] == max(likeness) else depth
        if turn >= depth or not (places := _places(line, columns[turn])):
            return
        pairs = zip(places, line, strict=True)
        yield " | ".join(f"{columns[turn][place].text}: {cell.text}" for place, cell in pairs)


def _spaced(body: list[Line], depth: int) -> set[int]:
    """The lines that start a record, if space sets off records of `depth` lines."""
    steps = [lower[0].top - upper[0].top for upper, lower in pairwise(body)]
    starts = [0, *(at + 1 for at, step in enumerate(steps) if step > 1.25 * min(steps))]
    lengths = [end - start for start, end in pairwise([*starts, len(body)])]
    return set(starts) if lengths.count(depth) > max(1, 0.6 * len(lengths)) else set()


def _shape(line: Line, headers: list[Line]) -> set[tuple[int, bool]]:
    names = [name for header in headers for name in header]
    return {
        (min(range(len(names)), key=lambda at: _offset(cell, names[at])), is_value(cell.text))
        for cell in line
    }


def _offset(cell: Piece, name: Piece) -> int:
    """In letters. They line up at the left, in the middle or at the right."""
    left, right = cell.left - name.left, cell.right - name.right
    return round(min(abs(left), abs(left + right) / 2, abs(right)) / (name.height or 1))


def _likeness(one: set[tuple[int, bool]], other: set[tuple[int, bool]]) -> float:
    return len(one & other) / len(one | other)


def _has_figure(line: Line) -> bool:
    return any(is_value(cell.text) for cell in line)


def _is_header(line: Line) -> bool:
    return len(line) > 2 and are_names([cell.text for cell in line]) and ": " not in line[0].text


def _columns(header: Line, rows: list[Line]) -> Line:
    """A name may stand at the left of its column while the figures stand at the right."""
    found = _stripes(rows)
    if len(found) != len(header):
        found = _stripes([row for row in rows if len(row) == len(header)])
    if len(found) != len(header):
        return header
    widened = [_around([name, cells], name.text) for name, cells in zip(header, found, strict=True)]
    return widened if len(_stripes([widened])) == len(header) else header


def _stripes(rows: list[Line]) -> Line:
    stripes: Line = []
    for cell in sorted((cell for row in rows for cell in row), key=lambda cell: cell.left):
        if stripes and stripes[-1].overlap(cell) > 0:
            stripes[-1] = _around([stripes[-1], cell])
        else:
            stripes.append(cell)
    return stripes


def _places(line: Line, columns: Line, must_overlap: bool = False) -> list[int]:
    """The column of each cell, or nothing if two would share one."""
    places = []
    for cell in line if columns else ():
        at = max(range(len(columns)), key=lambda at: cell.overlap(columns[at]))
        if cell.overlap(columns[at]) <= 0:
            if must_overlap:
                return []
            at -= bool(at) and is_value(cell.text) and cell.right < columns[at].left
        places.append(at)
    return places if len(set(places)) == len(places) else []


def _with_gaps(line: Line, rows: list[Line]) -> str:
    stripes = _stripes(rows)
    is_grid = len(rows) > 2 and len(stripes) <= max(map(len, rows)) + 1
    if len(line) > 1 and is_grid and (places := _places(line, stripes, True)):
        texts = {at: cell.text for at, cell in zip(places, line, strict=True)}
        return " ".join(" | ".join(texts.get(at, "") for at in range(len(stripes))).split())
    return " | ".join(cell.text for cell in line)


def _around(pieces: Line, text: str = "") -> Piece:
    _, lefts, tops, rights, bottoms, _ = zip(*pieces, strict=True)
    return Piece(text, min(lefts), min(tops), max(rights), max(bottoms))


def _box(piece: Piece, width: float, height: float) -> Box:
    left, right = (round(x / width, 4) for x in (piece.left, piece.right))
    top, bottom = (round(y / height, 4) for y in (piece.top, piece.bottom))
    return left, top, right, bottom
