"""The files that a benchmark goal starts with.

A row's "files" are UTF-8 text. Its optional "built" maps a name to one of:

    {"xlsx": {sheet name: rows}}
    {"pdf": [lines of page 1, lines of page 2, ...]}
    {"text": text, "encoding": codec}
    {"text": text, "filler": count}    name and text are format strings of n, from 1 to count
"""

from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def files_of(row) -> dict[str, bytes]:
    """Every file of the row by relative path, with the same bytes on every call."""
    files = {name: text.encode() for name, text in row["files"].items()}
    for name, spec in row.get("built", {}).items():
        if "xlsx" in spec:
            files[name] = _workbook(spec["xlsx"])
        elif "pdf" in spec:
            files[name] = _pdf(spec["pdf"])
        elif "filler" in spec:
            for n in range(1, spec["filler"] + 1):
                # A file that the row spells out takes its place among the filler.
                files.setdefault(name.format(n=n), spec["text"].format(n=n).encode())
        else:
            files[name] = spec["text"].encode(spec["encoding"])
    return files


def _workbook(sheets):
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    # Workbook.save would record the time, in the properties and on every zip member.
    book.properties.created = book.properties.modified = datetime(2020, 1, 1)
    dated, undated = BytesIO(), BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        for member in source.namelist():
            target.writestr(ZipInfo(member), source.read(member), ZIP_DEFLATED)
    return undated.getvalue()


def _pdf(pages):
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    data = BytesIO()
    real_text = {"pdf.fonttype": 42, "text.parse_math": False}
    with rc_context(real_text), PdfPages(data, metadata={"CreationDate": None}) as document:
        for lines in pages:
            page = Figure(figsize=(8.27, 11.69))
            for index, line in enumerate(lines):
                page.text(0.1, 0.92 - 0.025 * index, line, fontsize=11)
            document.savefig(page)
    return data.getvalue()
