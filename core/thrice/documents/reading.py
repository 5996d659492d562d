"""Any supported file as a Document."""

from pathlib import Path

from thrice.documents import limits
from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.document import Document, Passage, Section
from thrice.documents.formats.plain import text_sections
from thrice.documents.formats.webpage import webpage_sections
from thrice.documents.tables.grids import Grid, Row, read_grids
from thrice.documents.tables.layout import find_table
from thrice.documents.tables.parsing import is_table
from thrice.documents.tables.regions import split_grid
from thrice.errors import UnreadableFile

_PACKED = {".pdf", ".docx", ".xlsx", ".xlsm"}
_SAVE_AS = {
    ".doc": "DOCX", ".odt": "DOCX", ".rtf": "DOCX", ".pages": "DOCX",
    ".xls": "XLSX", ".ods": "XLSX", ".numbers": "XLSX",
    ".ppt": "PDF", ".pptx": "PDF", ".odp": "PDF", ".epub": "PDF",
}  # fmt: skip


def read_document(path: Path) -> Document:
    """Parsed in this process. `DocumentReader` guards against a file that hangs or crashes it."""
    name, suffix = path.name, path.suffix.lower()
    if suffix in _SAVE_AS:
        raise UnreadableFile(
            f"{name} is in a format that Thrice does not read.", f"Save it as {_SAVE_AS[suffix]}."
        )
    data = limits.read_bytes(path, limits.FILE_BYTES if suffix in _PACKED else limits.TEXT_BYTES)
    if not data:
        raise limits.empty(name)
    document = _parse(data, name, suffix)
    if not any(section.text.strip() for section in document.sections):
        raise UnreadableFile(f"{name} holds no text.", "Check that it is the right file.")
    return document


def is_packed(path: Path | str) -> bool:
    """True for the formats that cannot be read or written as plain text."""
    return Path(path).suffix.lower() in _PACKED


def split_text(text: str, max_tokens: int, name: str = "") -> list[Passage]:
    """The ending of `name` says whether the text is Markdown or code."""
    return Document(name, text_sections(with_plain_newlines(text), name)).passages(max_tokens)


def _parse(data: bytes, name: str, suffix: str) -> Document:
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from thrice.documents.formats.pdf import read_pdf

        return read_pdf(data, name)
    if suffix == ".docx":
        from thrice.documents.formats.word import read_word

        return read_word(data, name)
    if is_table(name):
        grids = read_grids(data, name)
        return Document(
            name, [_sheet_section(part, name) for g in grids if g.rows for part in split_grid(g)]
        )
    text = with_plain_newlines(decode_text(data, name).text)
    if suffix in (".html", ".htm", ".xhtml"):
        return Document(name, webpage_sections(text))
    return Document(name, text_sections(text, name))


def _sheet_section(grid: Grid, name: str) -> Section:
    """Each row names its columns, so that it can be understood alone. Cells stay as written."""
    try:
        layout = find_table(grid, name)
        labelled = {row.line: _labelled(row, layout.columns) for row in layout.rows}
    except UnreadableFile:
        labelled = {}  # a ragged table can still be searched
    texts = (labelled.get(row.line) or " | ".join(map(str, row.filled)) for row in grid.rows)
    text = "\n".join(" ".join(text.split()) for text in texts)
    return Section(text, None, [row.line for row in grid.rows], grid.sheet or "")


def _labelled(row: Row, columns: list[str]) -> str:
    pairs = zip(columns, row.cells, strict=True)
    return " | ".join(f"{column}: {cell}" for column, cell in pairs if cell != "")
