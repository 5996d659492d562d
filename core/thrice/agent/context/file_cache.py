"""A folder's files as texts and tables, each read once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from thrice.documents import (
    Document,
    DocumentReader,
    Table,
    decode_text,
    is_packed,
    is_table,
    parse_tables,
    read_document,
)
from thrice.helpers.sql import Database
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.workspace import Workspace


class Files(ABC):
    """The user's, or those of a worked example: both are shown to the model in the same way."""

    def __init__(self, files: list[str], visible: list[str]) -> None:
        self.files = files
        self.visible = visible  # those that may be listed and searched
        self.unread: dict[str, str] = {}  # with the reason
        self._tables: dict[str, list[Table]] = {}
        self._databases: dict[tuple[str, ...], Database] = {}

    @abstractmethod
    def content(self, path: str) -> bytes: ...

    @abstractmethod
    def size(self, path: str) -> int: ...

    @abstractmethod
    def document(self, path: str) -> Document: ...

    def text(self, path: str) -> str:
        """A text file exactly as written, or the text inside a document."""
        if is_packed(path):
            return self.document(path).text
        return decode_text(self.content(path), path).text

    def tables(self, path: str) -> list[Table]:
        """None if the file is no table."""
        if path not in self._tables and is_table(path) and self.content(path).strip():
            self._tables[path] = parse_tables(self.content(path), path)
        return self._tables.get(path, [])

    def database(self, paths: Sequence[str]) -> Database:
        if (key := tuple(paths)) not in self._databases:
            database = Database()
            for path in paths:
                database.add(path, self.tables(path))
            self._databases[key] = database
        return self._databases[key]


class FileCache(Files):
    """The scratch copy as it was when a goal began."""

    def __init__(self, workspace: Workspace, reader: DocumentReader, stop: StopSignal) -> None:
        self.start = workspace.snapshot()
        files = workspace.files(self.start)
        super().__init__(files, [path for path in files if not workspace.privacy.leaves_out(path)])
        self.unread |= dict.fromkeys(workspace.unreadable, msg("cannot be opened"))
        self.stop = stop
        self.searched: dict[str, str] = {}  # the start of each text that a search has read
        self._workspace, self._reader = workspace, reader
        self.documents: dict[str, Document] = {}

    def content(self, path: str) -> bytes:
        return self._workspace.read(path, self.start) or b""

    def size(self, path: str) -> int:
        return self._workspace.size_of(path, self.start)

    def document(self, path: str) -> Document:
        if path not in self.documents:
            file = self._workspace.source(path)
            read = self._reader.read(file, self.stop) if is_packed(path) else read_document(file)
            self.documents[path] = read
        return self.documents[path]
