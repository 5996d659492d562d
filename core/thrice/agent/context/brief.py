"""All that is known about one goal before any attempt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from thrice.agent.context.example import Example
from thrice.agent.context.file_cache import FileCache
from thrice.agent.goal.goal import Goal
from thrice.agent.goal.languages import is_chinese
from thrice.events import Source
from thrice.memory import Recalled
from thrice.text import paragraphs
from thrice.tools import Tool


@dataclass(frozen=True)
class CheckFacts:
    """What the user's checks want, and what they said before any attempt."""

    text: str = ""  # of their own files
    wishes: tuple[str, ...] = ()  # the checks that are not commands, in words
    failure: str = ""
    protected: frozenset[str] = frozenset()
    commands: str = ""  # they may name the program under repair


@dataclass(frozen=True)
class Brief:
    goal: Goal
    folder: FileCache
    memories: tuple[Recalled, ...] = ()
    earlier: str = ""  # the questions before this goal, with their answers
    checks: CheckFacts = field(default_factory=CheckFacts)
    role: str = ""  # a saved agent's
    constraints: tuple[str, ...] = ()  # a saved agent's, and the folder's instructions
    corrections: tuple[str, ...] = ()  # what the user asked of this run, the latest last
    examples: tuple[Example, ...] = ()  # the nearest first
    tool: Tool | None = None  # the installed one that does the job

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
    def passages(self) -> list[str]:
        """From the library."""
        return [
            f"From {PurePosixPath(found.entry.source.path or '').name}:\n{found.entry.text}"
            for found in self.memories
            if found.entry.kind == "passage"
        ]

    @property
    def told(self) -> list[str]:
        """What the model knows besides the files."""
        notes = [note.entry.text for note in self.notes]
        return [*notes, *self.corrections, *self.constraints, *filter(None, [self.earlier])]

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(
            Source(
                kind="memory",
                memory_id=found.entry.id,
                path=found.entry.source.path,
                page=found.entry.source.page,
                line=found.entry.source.line,
                why=found.why,
            )
            for found in self.memories
        ) + tuple(example.source for example in self.examples if example.source)

    @property
    def task(self) -> str:
        """A small model follows notes best after the goal."""
        facts = sorted(
            (f.entry for f in self.notes if f.entry.kind != "rule"), key=lambda e: e.updated_at
        )
        notes = _listed([*(entry.text for entry in facts), *self.rules])
        chinese = is_chinese(self.goal.text)
        heading = "请遵照这些要求和信息：" if chinese else "Use these notes in your answer:"
        return paragraphs(
            self.earlier,
            self.goal.text,
            "\n".join(self.checks.wishes),
            f"Keep to these rules:\n{_listed(self.constraints)}" if self.constraints else "",
            notes and f"{heading}\n{notes}",
        )


def _listed(texts: Sequence[str]) -> str:
    return "\n".join(f"- {text}" for text in texts)
