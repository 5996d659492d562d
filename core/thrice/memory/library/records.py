"""What the library holds and reports."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from thrice.events import Frozen, Words
from thrice.messages import from_column

# "removed" is a file or folder that the user took out of an imported folder.
FileState = Literal["waiting", "imported", "unreadable", "left_out", "removed"]
_Reason = Annotated[Words, BeforeValidator(from_column)]


class LibraryItem(Frozen):
    """A file or folder that the user added, with how many of its files are in each state."""

    id: int
    path: str
    namespace: str
    is_folder: bool
    watched: bool
    include_private: bool
    unfinished: bool  # its import is running, or waits for `resume`
    problem: _Reason = ""  # why it cannot be looked at now; its passages are kept meanwhile
    imported: int = 0
    waiting: int = 0
    unreadable: int = 0
    left_out: int = 0
    passages: int = 0


class LibraryFile(Frozen):
    path: str
    state: FileState
    reason: _Reason = ""  # why it is not imported, or what in it could not be read
    size: int = 0
    passages: int = 0


class LibraryReport(BaseModel):
    """What one import or refresh did."""

    imported: int = 0
    passages: int = 0  # in the files that were imported
    unchanged: int = 0
    moved: int = 0
    removed: int = 0
    unreadable: list[LibraryFile] = []
    partly_read: list[LibraryFile] = []
    left_out: list[LibraryFile] = []
