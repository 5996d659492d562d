"""What the reader of a format gets beside the bytes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from thrice.documents import limits
from thrice.documents.document import Block, Doubt, Section
from thrice.errors import UnreadableFile
from thrice.messages import msg
from thrice.progress import OnProgress, ignore_progress


@dataclass
class Source:
    name: str
    parse: Callable[[bytes, "Source"], list[Section]]  # any format, for files inside this one
    on_progress: OnProgress = ignore_progress
    cache: Path | None = None  # a folder for recognised text
    depth: int = 0
    pictures_read: int = 0  # of those among its text
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def note(self, text: str) -> None:
        if text and text not in self.notes:
            self.notes.append(text)

    def inner(self, data: bytes, name: str, line: int) -> list[Block]:
        """A file inside this one. What cannot be read of it becomes a note."""
        if self.depth >= limits.NESTING:
            self.note(
                msg("{name} was not read, as it lies inside too many other files.", name=name)
            )
            return []
        inner = Source(name, self.parse, self.on_progress, self.cache, self.depth + 1)
        try:
            sections = self.parse(data, inner)
        except UnreadableFile as error:
            self.note(msg("A file inside it was not read: {cause}", cause=error.cause))
            return []
        for note in inner.notes:
            self.note(msg("In {name}: {note}", name=name, note=note))
        self.doubts += [doubt._replace(page=None) for doubt in inner.doubts]
        return [
            Block(text, line, 0, section.headers[index] if section.headers else "")
            for section in sections
            for index, text in enumerate(section.text.split("\n"))
            if text.strip()
        ]
