"""All that the model is told about one goal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from thrice.agent.context.files import FileCache
from thrice.agent.context.views import View
from thrice.agent.execution.prompts import paragraphs, prompt
from thrice.agent.goal.languages import is_chinese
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
    folder: FileCache
    inputs: tuple[str, ...] = ()  # the files that matter, the most important first
    targets: tuple[str, ...] = ()  # those of them that an edit changes
    views: tuple[View, ...] = ()
    listing: str = ""
    pattern: str = ""  # finds the files, if the goal is about all of one type
    memories: tuple[Recalled, ...] = ()
    earlier: str = ""  # the questions before this goal, with their answers
    checks: CheckFacts = field(default_factory=CheckFacts)
    role: str = ""  # a saved agent's
    constraints: tuple[str, ...] = ()  # a saved agent's, and the folder's instructions
    corrections: tuple[str, ...] = ()  # what the user asked of this run, the latest last
    saved: tuple[str, ...] = ()  # scripts that met this same task before, to run with no model
    worked: tuple[str, str, str] | None = None  # a similar goal, a language, and the code for it
    example: Source | None = None  # the memory that either came from

    @property
    def rules(self) -> list[str]:
        """The user's standing wishes, the one that counts most last."""
        entries = [found.entry for found in self.memories if found.entry.kind == "rule"]
        remembered = [entry.text for entry in sorted(entries, key=lambda e: e.updated_at)]
        return [*(text for text in remembered if text not in self.corrections), *self.corrections]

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
        read = (source for view in self.views for source in view.sources)
        return (*read, *remembered, *filter(None, [self.example]))

    def worked_in(self, language: str) -> list[Message]:
        """As turns, which a small model follows better than a note."""
        goal, its_language, code = self.worked or ("", "", "")
        turns = [Message("user", goal), Message("assistant", f"```{language}\n{code}\n```")]
        return turns if its_language == language else []

    def task(self, *closing: str, material: Sequence[str] | None = None) -> Message:
        """Facts first and the goal after them. A small model follows notes best after the goal."""
        facts = [found.entry.text for found in self.notes if found.entry.kind != "rule"]
        notes = _listed([*facts, *self.rules])
        return Message(
            "user",
            paragraphs(
                self.role,
                *([self.listing, *self.material] if material is None else material),
                self.earlier,
                self.goal,
                "\n".join(self.checks.wishes),
                prompt("constraints", rules=_listed(self.constraints)) if self.constraints else "",
                notes and prompt("notes_zh" if is_chinese(self.goal) else "notes", notes=notes),
                *closing,
            ),
        )


def _listed(texts: Sequence[str]) -> str:
    return "\n".join(f"- {text}" for text in texts)
