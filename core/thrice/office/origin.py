"""What a workbook was when openpyxl loaded it, and what has been moved in it since."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from thrice.office.references import Move

# This package works on openpyxl's private attributes, which its stubs leave out.
Book = Any
Sheet = Any
Cell = Any


@dataclass(slots=True)
class Loaded:
    cell: Cell  # held, so that its id is not given to another
    sheet: str
    row: int
    column: int
    value: object  # a formula as it reads after the moves so far


class Drawn(NamedTuple):
    """A chart or a picture."""

    thing: Any
    place: tuple[str, ...]
    state: bytes


@dataclass
class Origin:
    data: bytes
    path: Path | None
    names: dict[Sheet, str]
    cells: dict[int, Loaded]  # by the cell's id
    drawn: dict[Sheet, list[Drawn]]
    calculated: bytes | None = None  # what its results are of, if `data` was changed since
    moves: list[Move] = field(default_factory=list)
    assigned: set[int] = field(default_factory=set)  # cells set in a workbook loaded as values


def origin_of(book: Book) -> Origin | None:
    return getattr(book, "thrice_origin", None)
