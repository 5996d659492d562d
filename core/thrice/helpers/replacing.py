"""Replacing words in a file, whatever its kind, with all else left as it is."""

import os
from pathlib import Path

from thrice.documents import decode_text, is_packed
from thrice.errors import InputError

_STORIES = ("header", "footer", "footnotes", "endnotes")


def replace_text(path: str | os.PathLike[str], old: str, new: str, count: int = -1) -> int:
    """In text, CSV, XLSX or DOCX. Returns how often, and leaves a file without `old` alone."""
    file, old, new = Path(path), str(old), str(new)
    if not old:
        raise InputError("The text to replace is empty.", "Give the words as they are in the file.")
    data, ending = file.read_bytes(), file.suffix.lower()
    if ending in (".docx", ".docm"):
        changed, done = _in_document(data, old, new, count)
    elif ending in (".xlsx", ".xlsm"):
        from thrice.office.texts import replace_in_cells

        changed, done = replace_in_cells(data, old, new, count)
    elif is_packed(file.name):
        raise InputError(
            f"The words of {file.name} cannot be changed.", "That works in text, XLSX and DOCX."
        )
    else:
        changed, done = _in_text(data, file, old, new, count)
    if done:
        file.write_bytes(changed)
    return done


def _in_text(data: bytes, file: Path, old: str, new: str, count: int) -> tuple[bytes, int]:
    form = decode_text(data, file.name)
    if file.suffix.lower() in (".csv", ".tsv"):
        from thrice.office.csv_cells import Delimited

        cells = Delimited(data, file.name)
        if done := cells.replace(old, new, count):
            return cells.to_bytes(), done
    found = form.text.count(old)
    done = found if count < 0 else min(found, count)
    return form.encode(form.text.replace(old, new, count)) if done else data, done


def _in_document(data: bytes, old: str, new: str, count: int) -> tuple[bytes, int]:
    from thrice.office import text_runs
    from thrice.office.package import Package

    package, done = Package(data), 0
    stories = (part for kind in _STORIES for part in package.related(package.main, kind))
    for part in (package.main, *stories):
        for paragraph in list(package.xml(part).iter(text_runs.WORD + "p")):
            pieces = text_runs.pieces_of(text_runs.runs_of(paragraph))
            done += text_runs.replace(pieces, old, new, count if count < 0 else count - done)
    return package.to_bytes(), done
