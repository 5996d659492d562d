"""What a run read and remembered, and what it left out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Signal

from thrice.events import ContextChosen, LeftOut, Source
from thrice.memory import Entry
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.library.places import place_in_words
from thrice_desktop.widgets import (
    STRETCH,
    ElidedLabel,
    Glyph,
    Label,
    Note,
    Panel,
    Tile,
    clear,
    column,
    row,
)
from thrice_desktop.wording import memory_in_words

FindMemory = Callable[[str], Entry | None]
_LONGEST_EXCERPT = 240


class Citations(Panel):
    """A card for each source. Memories are looked up anew each time, as they can be erased."""

    opened = Signal(object)

    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self._bridge = bridge
        self._find_memory = find_memory
        self._cards = column(spacing=6)
        self.setLayout(self._cards)

    def show_sources(self, sources: Sequence[Source]) -> None:
        find = self._find_memory
        self._bridge.call(
            self,
            lambda: [(each, find(each.memory_id) if each.memory_id else None) for each in sources],
            self._fill,
            latest="sources",
        )

    def _fill(self, found: list[tuple[Source, Entry | None]]) -> None:
        clear(self._cards)
        for source, entry in found:
            self._cards.addWidget(self._card(source, entry))

    def _card(self, source: Source, entry: Entry | None) -> Tile:
        excerpt, icon = "", "file-text"
        if source.kind == "file":
            path = source.path or ""
            title = path.removesuffix(PurePath(path).name) + place_in_words(
                path, source.page, source.line
            )
        elif entry is None:
            title, icon = self.tr("A memory that has been erased"), "brain"
        elif entry.source.path:
            title = place_in_words(entry.source.path, entry.source.page, entry.source.line)
            excerpt = entry.text
        else:
            title, excerpt, icon = self.tr("From memory"), memory_in_words(entry), "brain"
        if len(excerpt) > _LONGEST_EXCERPT:
            excerpt = excerpt[:_LONGEST_EXCERPT] + "…"
        face = column(
            row(Glyph(icon, "accent"), (ElidedLabel(title, "strong"), 1)), spacing=3, margins=10
        )
        for text, role in [(" ".join(excerpt.split()), "body"), (in_words(source.why), "small")]:
            if text:
                face.addLayout(row(24, Label(text, role, wrap=True), spacing=0))
        return Tile(f"{title} {excerpt}".strip(), face, partial(self.opened.emit, source))


class SourcesTab(Panel):
    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self._sources: dict[object, Source] = {}
        self._left_out: dict[str, LeftOut] = {}
        self._total_files = 0
        self.files, self.memories = Citations(bridge, find_memory), Citations(bridge, find_memory)
        self.read = Label(role="heading", wrap=True)
        self._remembered, self._left_title = (
            Label(role="heading"),
            Label(self.tr("Left out"), "heading"),
        )
        self._left = column(spacing=6)
        parts = (self.read, self.files, 4, self._remembered, self.memories, 4, self._left_title)
        self.setLayout(column(*parts, self._left, STRETCH))
        self.refresh()

    def take(self, context: ContextChosen) -> None:
        self._total_files = max(self._total_files, context.total_files)
        self._left_out |= {each.path: each for each in context.left_out}
        self.add(context.sources)

    def add(self, sources: Sequence[Source]) -> None:
        for source in sources:
            self._sources.setdefault(_identity(source), source)
        self.refresh()

    def refresh(self) -> None:
        files = [each for each in self._sources.values() if each.kind == "file"]
        memories = [each for each in self._sources.values() if each.kind == "memory"]
        paths = {source.path for source in files}
        total = max(self._total_files, len(paths))
        read = self.tr("Read {0} of {1} files").format(f"{len(paths):,}", f"{total:,}")
        if total <= 1:
            read = self.tr("Read 1 file") if paths else self.tr("No file was read")
        self.read.setText(read)
        self._remembered.setText(
            self.tr("Memories used") if memories else self.tr("No memory was used")
        )
        self.files.show_sources(files)
        self.memories.show_sources(memories)
        # A file that was read may still be listed, for the part of it that did not fit.
        left_out = list(self._left_out.values())
        unnamed = total - len(paths | self._left_out.keys())
        self._left_title.setVisible(bool(left_out or unnamed > 0))
        clear(self._left)
        for each in left_out:
            self._left.addWidget(
                Note("eye-off", f"{each.path} · {in_words(each.why)}", role="muted")
            )
        if unnamed > 0:
            self._left.addWidget(
                Label(self.tr("Other files not read: {0}").format(f"{unnamed:,}"), "muted")
            )


def _identity(source: Source) -> object:
    return source.memory_id or (source.path, source.page, source.line)
