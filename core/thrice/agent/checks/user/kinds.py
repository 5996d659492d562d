"""What a user can say "done" means. These are stored, so their fields are a promise."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from thrice.messages import msg

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Text = Annotated[str, StringConstraints(min_length=1)]


class _Check(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class FileExists(_Check):
    kind: Literal["exists"] = "exists"
    path: Name

    def describe(self) -> str:
        return msg("{path} exists", path=self.path)


class FileContains(_Check):
    kind: Literal["contains"] = "contains"
    path: Name
    text: Text

    def describe(self) -> str:
        return msg('{path} contains "{text}"', path=self.path, text=self.text)


class FileLacks(_Check):
    kind: Literal["lacks"] = "lacks"
    path: Name
    text: Text

    def describe(self) -> str:
        return msg('{path} does not contain "{text}"', path=self.path, text=self.text)


class HasColumns(_Check):
    """The table has at least these columns, in any order."""

    kind: Literal["columns"] = "columns"
    path: Name
    columns: tuple[Name, ...] = Field(min_length=1)

    def describe(self) -> str:
        columns = ", ".join(self.columns)
        if len(self.columns) == 1:
            return msg("{path} has the column {column}", path=self.path, column=columns)
        return msg("{path} has the columns {columns}", path=self.path, columns=columns)


class HasRows(_Check):
    """The table has exactly this many rows below its header."""

    kind: Literal["rows"] = "rows"
    path: Name
    rows: int = Field(ge=0)

    def describe(self) -> str:
        return msg("{path} has {count:row|rows}", path=self.path, count=self.rows)


class TotalMatches(_Check):
    """A column adds up to the same as an input's. With no `column`, the file states that total."""

    kind: Literal["total"] = "total"
    path: Name
    column: Name | None = None
    source: Name
    source_column: Name

    def describe(self) -> str:
        total = msg(
            "the total of {source_column} in {source}",
            source_column=self.source_column,
            source=self.source,
        )
        if self.column is None:
            return msg("{path} states {total}", path=self.path, total=total)
        return msg(
            "The total of {column} in {path} equals {total}",
            column=self.column,
            path=self.path,
            total=total,
        )


class LengthLimit(_Check):
    """With no `path`, the limit is on the answer."""

    kind: Literal["length"] = "length"
    path: Name | None = None
    at_most: int = Field(ge=1)
    unit: Literal["words", "lines", "characters"] = "words"

    def describe(self) -> str:
        limit = length_in_words(self.at_most, self.unit)
        if self.path is None:
            return msg("The answer has at most {limit}", limit=limit)
        return msg("{path} has at most {limit}", path=self.path, limit=limit)


def length_in_words(count: int, unit: str) -> str:
    return {
        "characters": msg("{count:character|characters}", count=count),
        "words": msg("{count:word|words}", count=count),
        "lines": msg("{count:line|lines}", count=count),
        "sentences": msg("{count:sentence|sentences}", count=count),
    }[unit]


class CommandPasses(_Check):
    kind: Literal["command"] = "command"
    command: Name

    def describe(self) -> str:
        return msg("{command} passes", command=self.command)


FileCheck = (
    FileExists | FileContains | FileLacks | HasColumns | HasRows | TotalMatches | LengthLimit
)
Check = FileCheck | CommandPasses
