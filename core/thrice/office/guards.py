"""Makes plain openpyxl and python-docx safe in a script.

Each guard imports its work only when used, since it may be installed in the middle of that import.
"""

import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal


def install() -> None:
    """For the rest of this process. A script that imports neither library pays nothing."""
    if not any(isinstance(finder, _Watcher) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Watcher())


class _Watcher:
    def __init__(self) -> None:
        guards = {"openpyxl": guard_openpyxl, "docx": guard_docx}
        for name in guards.keys() & sys.modules.keys():
            guards.pop(name)(sys.modules[name])
        self._waiting = guards

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if not (guard := self._waiting.pop(name, None)):
            return None
        spec = find_spec(name)
        self._waiting[name] = guard  # to be looked for is not yet to be loaded
        loader: Any = spec and spec.loader
        if loader:
            run = loader.exec_module

            def run_and_guard(module: Any) -> None:
                run(module)
                if module.__name__ == name and self._waiting.pop(name, None):
                    guard(module)

            loader.exec_module = run_and_guard
        return spec


def guard_openpyxl(openpyxl: Any) -> None:
    plain_load, plain_save = openpyxl.load_workbook, openpyxl.Workbook.save
    sheet_type, cell_type = openpyxl.worksheet.worksheet.Worksheet, openpyxl.cell.Cell
    plain_title, plain_bind = sheet_type.title, cell_type._bind_value

    def load_workbook(filename: Any, read_only: bool = False, *more: Any, **options: Any) -> Any:
        from thrice.office.workbooks import load_book

        options |= dict(
            zip(("keep_vba", "data_only", "keep_links", "rich_text"), more, strict=False)
        )
        path = _path_of(filename)
        if read_only or (path and path.suffix.lower() not in (".xlsx", ".xlsm", ".xltx", ".xltm")):
            return plain_load(filename, read_only, **options)
        if hasattr(filename, "read"):
            filename.seek(0)
            return load_book(filename.read(), path, **options)
        return load_book(Path(filename).read_bytes(), path, **options)

    def save(book: Any, filename: Any) -> None:
        from thrice.office.workbooks import book_bytes

        if book.read_only or book.write_only:
            plain_save(book, filename)
        elif hasattr(filename, "write"):
            filename.write(book_bytes(book, _path_of(filename)))
        else:
            Path(filename).write_bytes(book_bytes(book, _path_of(filename)))

    def rename(sheet: Any, title: str) -> None:
        from thrice.office.moving import redirect
        from thrice.office.references import Rename

        old = sheet.title if sheet in getattr(sheet.parent, "_sheets", ()) else None
        plain_title.fset(sheet, title)
        if old and old != sheet.title:
            redirect(sheet.parent, Rename(old, sheet.title))

    def bind_value(cell: Any, value: Any) -> None:
        plain_bind(cell, value)
        book = getattr(cell.parent, "parent", None)
        if hasattr(book, "thrice_origin") and book.data_only:  # type: ignore[union-attr]
            book.thrice_origin.assigned.add(id(cell))  # type: ignore[union-attr]

    openpyxl.load_workbook = openpyxl.open = openpyxl.reader.excel.load_workbook = load_workbook
    openpyxl.Workbook.save = save
    cell_type._bind_value = bind_value
    sheet_type.title = property(plain_title.fget, rename)
    sheet_type.insert_rows, sheet_type.delete_rows = _moving("row")
    sheet_type.insert_cols, sheet_type.delete_cols = _moving("column")


def _path_of(file: Any) -> Path | None:
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return Path(name).resolve() if isinstance(name, str | os.PathLike) else None


def _moving(axis: Literal["row", "column"]) -> tuple[Any, Any]:
    def insert(sheet: Any, idx: int, amount: int = 1) -> None:
        from thrice.office import moving

        moving.insert(sheet, axis, max(idx, 1), amount)

    def delete(sheet: Any, idx: int, amount: int = 1) -> None:
        from thrice.office import moving, references

        moving.shift(sheet, references.Shift(sheet.title, axis, idx, -amount))

    return insert, delete


def guard_docx(docx: Any) -> None:
    paragraph_type, cell_type = docx.text.paragraph.Paragraph, docx.table._Cell
    plain_paragraph, plain_cell = paragraph_type.text, cell_type.text

    def set_paragraph(paragraph: Any, text: str | None) -> None:
        from thrice.office import text_runs

        pieces = text_runs.pieces_of(paragraph._p.xpath("w:r | w:hyperlink/w:r"))
        if old := text_runs.text_of(pieces):
            text_runs.apply(pieces, text_runs.changes(old, text or ""))
        elif text:
            paragraph.add_run(text)

    def set_cell(cell: Any, text: str) -> None:
        paragraphs = cell.paragraphs
        if not plain_cell.fget(cell) and len(paragraphs) == 1 and not paragraphs[0].runs:
            paragraphs[0].add_run(text)
            return
        lines = text.split("\n")
        for paragraph in paragraphs:
            wanted = len(lines) if paragraph is paragraphs[-1] else paragraph.text.count("\n") + 1
            if lines:
                set_paragraph(paragraph, "\n".join(lines[:wanted]))
            elif paragraph.text:
                cell._tc.remove(paragraph._p)
            del lines[:wanted]

    paragraph_type.text = property(plain_paragraph.fget, set_paragraph)
    cell_type.text = property(plain_cell.fget, set_cell)
