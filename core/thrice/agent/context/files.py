"""The scratch copy's files as documents and tables, each read once."""

from thrice.agent.context.ranking import best_first
from thrice.documents import (
    Document,
    DocumentReader,
    Table,
    decode_text,
    is_packed,
    is_table,
    read_document,
    read_table,
)
from thrice.errors import InputError, UnreadableFile
from thrice.stopping import StopSignal
from thrice.workspace import Workspace

_SEARCHED_BYTES_A_FILE = 400_000
_SEARCHED_BYTES = 80_000_000
_SEARCHED_PACKED_FILES = 60


class FileCache:
    """Holds the files as they were when a goal began."""

    def __init__(self, workspace: Workspace, reader: DocumentReader, stop: StopSignal) -> None:
        self.start = workspace.snapshot()
        everything = workspace.files(self.start)
        hidden = dict.fromkeys(
            filter(workspace.privacy.leaves_out, everything), "hidden or secret-looking"
        )
        self.files = [path for path in everything if path not in hidden]
        self.unread = hidden | dict.fromkeys(workspace.unreadable, "cannot be opened")
        self._workspace = workspace
        self._reader = reader
        self._stop = stop
        self._documents: dict[str, Document] = {}
        self._tables: dict[str, list[Table]] = {}

    def content(self, path: str) -> bytes:
        return self._workspace.read(path, self.start) or b""

    def text(self, path: str) -> str:
        """A text file exactly as written, or the text inside a document."""
        if is_packed(path):
            return self.document(path).text
        return decode_text(self.content(path), path).text

    def document(self, path: str) -> Document:
        if path not in self._documents:
            file = self._workspace.resolve(path)
            read = self._reader.read(file, self._stop) if is_packed(path) else read_document(file)
            self._documents[path] = read
        return self._documents[path]

    def tables(self, path: str) -> list[Table]:
        """One for each sheet, and none if the file is no table."""
        if path not in self._tables and is_table(path) and self.content(path).strip():
            file = self._workspace.resolve(path)
            first = read_table(file)
            self._tables[path] = [first]
            for sheet in first.sheets:
                try:
                    if sheet != first.sheet:
                        self._tables[path].append(read_table(file, sheet))
                except UnreadableFile:
                    continue  # a cover or a chart
        return self._tables.get(path, [])

    def search(self, query: str, limit: int) -> list[str]:
        """The files whose names and text best match, without hidden or secret-looking ones."""
        paths = [path for path in self.files if path not in self.unread]
        by_name = dict.fromkeys([*(paths[i] for i in best_first(query, paths)), *paths])
        texts, size, packed = {}, 0, 0
        for path in by_name:
            self._stop.raise_if_set()
            packed += is_packed(path)
            text = ""
            if size > _SEARCHED_BYTES or (is_packed(path) and packed > _SEARCHED_PACKED_FILES):
                self.unread[path] = "searched by name only, as the folder is large"
            else:
                text = self._searchable(path)
            size += len(text)
            texts[path] = f"{path} {path}\n{text}"
        ranked = best_first(query, list(texts.values()), share_of_best=0.6)
        return [list(texts)[index] for index in ranked[:limit]]

    def _searchable(self, path: str) -> str:
        try:
            if is_packed(path):
                return self.text(path)[:_SEARCHED_BYTES_A_FILE]
            content = self.content(path)
            return decode_text(content, path).text[:_SEARCHED_BYTES_A_FILE]
        except InputError as error:
            self.unread[path] = error.cause
            return ""
