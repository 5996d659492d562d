"""File names made of a document's values, by a pattern such as `{date} {sender}`."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from thrice.extraction.excerpts import Record

FIELD = re.compile(r"\{([^{}]+)\}")
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*{}]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # of Windows
_LONGEST_STEM = 180  # bytes


def new_names(records: Sequence[Record], pattern: str, taken: Sequence[str]) -> dict[str, str]:
    """A file that lacks a value keeps its name. No name in `taken` is given to another file."""
    used, names = {path.casefold() for path in taken}, {}
    for record in records:
        if not (stem := _stem(record, pattern)):
            continue
        old = PurePosixPath(record.path)
        for path in numbered(str(old.with_name(stem + old.suffix)), old.suffix):
            if path.casefold() == record.path.casefold() or path.casefold() not in used:
                used.add(path.casefold())
                names[record.path] = path
                break
    return names


def numbered(path: str, suffix: str) -> Iterator[str]:
    yield path
    yield from (f"{path.removesuffix(suffix)} ({number}){suffix}" for number in count(2))


def _stem(record: Record, pattern: str) -> str:
    if not record.cells.keys() >= set(FIELD.findall(pattern)):
        return ""
    filled = FIELD.sub(lambda name: str(record.cells[name[1]].value), pattern)
    stem = " ".join(_UNSAFE.sub(" ", filled).split())
    stem = stem.encode(errors="ignore")[:_LONGEST_STEM].decode(errors="ignore").strip(". ")
    return f"_{stem}" if _DEVICE.fullmatch(stem) else stem
