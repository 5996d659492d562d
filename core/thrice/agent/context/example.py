"""A worked example: a goal, its files and its solution."""

import csv
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from thrice.agent.context.file_cache import Files
from thrice.agent.goal.goal import Goal
from thrice.documents import Document, is_table
from thrice.documents.document import Section
from thrice.events import Source, Work

Method = Literal["read", "query", "script", "edit", "write"]
Content = str | Mapping[str, str]  # a text, or each sheet of a workbook as CSV


@dataclass(frozen=True)
class Example:
    text: str  # of its goal
    method: Method
    work: Work
    solution: str
    # Without any, and with a `source`, it was solved on files like the user's present ones.
    contents: Mapping[str, Content] = field(default_factory=dict)
    source: Source | None = None  # the memory that it comes from
    answer: str = ""
    command: str = ""  # that does in a shell what its script does

    @cached_property
    def goal(self) -> Goal:
        return Goal.of(self.text, list(self.contents)).with_odds({self.work: 1})

    @property
    def files(self) -> Files:
        return _ExampleFiles(self.contents)

    @property
    def has_tables(self) -> bool:
        return bool(self.contents) and all(map(is_table, self.goal.files or self.contents))


class _ExampleFiles(Files):
    def __init__(self, contents: Mapping[str, Content]) -> None:
        files = sorted(path for path in contents if not path.endswith("/"))
        super().__init__(files, files)
        self._contents = contents

    def content(self, path: str) -> bytes:
        content = self._contents[path]
        return content.encode() if isinstance(content, str) else _workbook(content)

    def size(self, path: str) -> int:
        return len(str(self._contents[path]))

    def document(self, path: str) -> Document:
        return Document(path, [Section(str(self._contents[path]))])


def _workbook(sheets: Mapping[str, str]) -> bytes:
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(io.StringIO(text)):
            sheet.append([_typed(cell) for cell in row])
    book.save(saved)
    return saved.getvalue()


def _typed(cell: str) -> str | float | None:
    with suppress(ValueError):
        return float(cell)
    return cell or None
