"""Tools for the files of a scratch copy."""

from collections.abc import Callable

from thrice.documents import Decoded, DocumentReader, decode_text, is_packed, parse_table
from thrice.errors import InputError
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.text import count_of
from thrice.tools.base import Tool
from thrice.workspace import Workspace

_MOST_LINES = 200
_MOST_MATCHES = 40
_MOST_ROWS = 30


class FileTools:
    def __init__(self, workspace: Workspace, reader: DocumentReader, stop: StopSignal) -> None:
        self._workspace = workspace
        self._reader = reader
        self._stop = stop

    def tools(self) -> list[Tool]:
        reading: list[Callable[..., str]] = [
            self.list_files,
            self.read_file,
            self.read_table,
            self.search_files,
        ]
        changing: list[Callable[..., str]] = [
            self.write_file,
            self.append_file,
            self.edit_file,
            self.move_file,
            self.delete_file,
        ]
        return [Tool(f, "read") for f in reading] + [Tool(f, "scratch") for f in changing]

    def list_files(self, containing: str = "") -> str:
        """List the files, or those whose path contains some text."""
        paths = [path for path in self._visible() if containing.casefold() in path.casefold()]
        return _first_of(paths, _MOST_LINES) or "There are none."

    def read_file(self, path: str, first_line: int = 1) -> str:
        """Read a text file, PDF, document or table."""
        lines = self._text(path).splitlines()[max(first_line, 1) - 1 :]
        return _first_of(lines, _MOST_LINES) or "There is no text."

    def read_table(self, path: str, sheet: str = "", first_row: int = 1) -> str:
        """See the columns, types and rows of a CSV file or workbook."""
        table = parse_table(self._content(path), path, sheet or None)
        typed = zip(table.columns, table.types, strict=True)
        head = [
            f"{count_of(len(table.rows), 'row')}. Columns: "
            + ", ".join(f"{name} ({kind})" for name, kind in typed),
            *([f"Sheets: {', '.join(table.sheets)}"] if len(table.sheets) > 1 else []),
            *table.notes,
        ]
        rows = table.rows[max(first_row, 1) - 1 :]
        lines = [" | ".join("" if cell is None else str(cell) for cell in row) for row in rows]
        return "\n".join([*head, _first_of(lines, _MOST_ROWS)])

    def search_files(self, text: str) -> str:
        """Find the lines that contain some text, in all plain files."""
        matches = []
        for path in self._visible():
            self._stop.raise_if_set()
            try:
                lines = self._decoded(path).text.splitlines()
            except InputError:
                continue
            matches += [
                f"{path}:{number}: {line[:200]}"
                for number, line in enumerate(lines, 1)
                if text.casefold() in line.casefold()
            ]
        return _first_of(matches, _MOST_MATCHES) or "Nothing matches."

    def write_file(self, path: str, text: str) -> str:
        """Create a text file, or replace all of its text."""
        form = self._decoded(path) if self._workspace.exists(path) else Decoded("")
        self._workspace.write(path, form.encode(text))
        return f"Wrote {path}."

    def append_file(self, path: str, text: str) -> str:
        """Add lines to the end of a text file."""
        old = self._decoded(path).text if self._workspace.exists(path) else ""
        self.write_file(path, old + ("\n" if old and not old.endswith("\n") else "") + text)
        return f"Appended to {path}."

    def edit_file(self, path: str, old: str, new: str) -> str:
        """Replace a passage that occurs exactly once in a file."""
        text = self._decoded(path).text
        if (count := text.count(old)) != 1:
            raise InputError(f"That text occurs {count} times in {path}.", "Quote it exactly.")
        self.write_file(path, text.replace(old, new))
        return f"Edited {path}."

    def move_file(self, path: str, new_path: str) -> str:
        """Move or rename a file."""
        self._refuse_if_hidden(path)
        self._workspace.move(path, new_path)
        return msg("Moved {path} to {new_path}.", path=path, new_path=new_path)

    def delete_file(self, path: str) -> str:
        """Delete a file."""
        self._refuse_if_hidden(path)
        self._workspace.delete(path)
        return f"Deleted {path}."

    def _visible(self) -> list[str]:
        return [
            path for path in self._workspace.files() if not self._workspace.privacy.leaves_out(path)
        ]

    def _text(self, path: str) -> str:
        self._refuse_if_hidden(path)
        if is_packed(path):
            return self._reader.read(self._workspace.source(path), self._stop).text
        return self._decoded(path).text

    def _decoded(self, path: str) -> Decoded:
        return decode_text(self._content(path), path)

    def _refuse_if_hidden(self, path: str) -> None:
        privacy = self._workspace.privacy
        self._workspace.size_of(path)  # a path that leads outside has its own message
        if privacy.hides(privacy.followed(path)):
            raise InputError(
                msg("{path} is hidden.", path=path),
                msg("It can be used only if the goal names it."),
            )

    def _content(self, path: str) -> bytes:
        self._refuse_if_hidden(path)
        content = self._workspace.read(path)
        if content is None:
            raise InputError(msg("There is no file {path}.", path=path), "See list_files.")
        return content


def _first_of(lines: list[str], most: int) -> str:
    more = [f"[… {len(lines) - most} more lines …]"] if len(lines) > most else []
    return "\n".join([*lines[:most], *more])
