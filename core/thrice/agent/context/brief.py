"""All that the model is told about one goal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from thrice.agent.context.shelf import Shelf
from thrice.agent.context.views import View
from thrice.agent.prompts import paragraphs, prompt
from thrice.agent.routing import Route
from thrice.events import Source
from thrice.memory import Recalled
from thrice.models.base import Message


@dataclass(frozen=True)
class CheckFacts:
    """What the user's checks want, and what they said before any attempt."""

    text: str = ""  # of their own files
    wishes: tuple[str, ...] = ()  # the checks that are not commands, in words
    failure: str = ""
    protected: frozenset[str] = frozenset()
    mentions: str = ""  # the commands, which may name the program under repair


@dataclass(frozen=True)
class Brief:
    goal: str
    route: Route
    shelf: Shelf
    inputs: tuple[str, ...] = ()  # the files that matter, the most important first
    targets: tuple[str, ...] = ()  # those of them that an edit changes
    views: tuple[View, ...] = ()
    listing: str = ""
    memories: tuple[Recalled, ...] = ()
    earlier: str = ""  # the questions before this goal, with their answers
    checks: CheckFacts = field(default_factory=CheckFacts)

    @property
    def notes(self) -> list[Recalled]:
        return [found for found in self.memories if found.entry.kind != "passage"]

    @property
    def material(self) -> list[str]:
        """The texts that an answer may draw on."""
        passages = [
            f"From {PurePosixPath(found.entry.source.path or '').name}:\n{found.entry.text}"
            for found in self.memories
            if found.entry.kind == "passage"
        ]
        return [*passages, *(view.text for view in self.views)]

    @property
    def sources(self) -> tuple[Source, ...]:
        remembered = [
            Source(
                kind="memory",
                memory_id=found.entry.id,
                path=found.entry.source.path,
                page=found.entry.source.page,
                line=found.entry.source.line,
                why=found.why,
            )
            for found in self.memories
        ]
        return (*(source for view in self.views for source in view.sources), *remembered)

    def task(self, *closing: str, material: Sequence[str] | None = None) -> Message:
        """Facts first and the goal after them. A small model follows notes best after the goal."""
        notes = "\n".join(f"- {found.entry.text}" for found in self.notes)
        return Message(
            "user",
            paragraphs(
                *([self.listing, *self.material] if material is None else material),
                self.earlier,
                self.goal,
                "\n".join(self.checks.wishes),
                notes and prompt("notes", notes=notes),
                *closing,
            ),
        )
