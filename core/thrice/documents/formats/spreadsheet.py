"""Tables as text. Each row names its columns, so that it can be understood alone."""

from thrice.documents.document import Section
from thrice.documents.formats.source import Source
from thrice.documents.sheets.grid import Cell, Formatted, Grid, Row
from thrice.documents.sheets.opening import read_grids
from thrice.documents.tables.detection import find_table
from thrice.documents.tables.regions import split_grid
from thrice.documents.values.formats import shown
from thrice.errors import UnreadableFile


def read_spreadsheet(data: bytes, source: Source) -> list[Section]:
    sections = []
    for grid in read_grids(data, source.name):
        for note in grid.unread:
            source.note(note)
        remarks: dict[int, str] = {}
        for line, remark in grid.remarks:
            remarks[line] = f"{remarks.get(line, '')} {remark}"
        parts = [_texts(part, source.name) for part in split_grid(grid)] if grid.rows else []
        for texts in parts:
            texts |= {line: texts[line] + remarks.pop(line) for line in texts.keys() & remarks}
        for texts in filter(None, [*parts, remarks]):
            text = "\n".join(" ".join(text.split()) for text in texts.values())
            sections.append(Section(text, None, list(texts), grid.sheet or ""))
    return sections


def _texts(grid: Grid, name: str) -> dict[int, str]:
    """By line. Cells stay as written."""
    try:
        layout = find_table(grid, name)
        totals = [row for row, reason in layout.set_aside if reason in ("a total", "a balance")]
        labelled = {row.line: _labelled(row, layout.columns) for row in (*layout.rows, *totals)}
    except UnreadableFile:
        labelled = {}  # a ragged table can still be searched
    return {r.line: labelled.get(r.line) or " | ".join(map(_shown, r.filled)) for r in grid.rows}


def _labelled(row: Row, columns: list[str]) -> str:
    pairs = zip(columns, row.cells, strict=True)
    return " | ".join(f"{column}: {_shown(cell)}" for column, cell in pairs if cell != "")


def _shown(cell: Cell) -> str:
    return shown(cell, cell.number_format) if isinstance(cell, Formatted) else str(cell)
