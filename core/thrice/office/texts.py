"""Replacing words in the cells of a workbook."""

import re
from copy import deepcopy

from thrice.office import text_runs
from thrice.office.calculation import cells_of
from thrice.office.package import MAIN, Element, Package, remove, tag
from thrice.office.workbooks import book_bytes, load_book

_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def replace_in_cells(data: bytes, old: str, new: str, count: int) -> tuple[bytes, int]:
    """Within texts, whose runs stay, and in cells that hold just that number."""
    package, done = Package(data), 0
    parts = package.related(package.main, "sharedStrings")
    shared = [text for part in parts for text in package.xml(part).iterfind("{*}si")]
    for part in package.sheets().values():
        for cell in cells_of(package, part):
            if done != count and cell.find("{*}f") is None:
                done += _replace(cell, shared, old, new, count if count < 0 else count - done)
    if not done:
        return data, 0
    book = load_book(package.to_bytes())
    book.thrice_origin.calculated = data
    # A header that counts as new gives its table's column the new name.
    for sheet in book.worksheets:
        for table in sheet.tables.values():
            for cell in sheet[table.ref][0] if table.headerRowCount else ():
                if isinstance(cell.value, str) and new in cell.value:
                    book.thrice_origin.cells.pop(id(cell), None)
    return book_bytes(book), done


def _replace(cell: Element, shared: list[Element], old: str, new: str, count: int) -> int:
    kind, value = cell.get("t", "n"), cell.find("{*}v")
    stored = None if value is None else value.text
    if kind == "n" and stored and _NUMBER.fullmatch(old) and _NUMBER.fullmatch(new):
        if found := float(stored) == float(old):
            value.text = new
        return found
    text = shared[int(stored)] if kind == "s" and stored else cell.find("{*}is")
    if text is None or old not in text_runs.text_of(_pieces(text)):
        return 0
    if kind == "s":  # other cells may share it
        text = deepcopy(text)
        text.tag = MAIN + "is"
        remove(value)
        cell.append(text)
        cell.set("t", "inlineStr")
    return text_runs.replace(_pieces(text), old, new, count)


def _pieces(text: Element) -> list[Element]:
    return [piece for piece in text.iter("{*}t") if tag(piece.getparent()) != "rPh"]
