"""All that is known about one attempt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from thrice.agent.goal.goal import Goal
from thrice.documents import decode_text
from thrice.errors import UnreadableFile
from thrice.workspace import ChangeSet, Outcome

_LARGEST_READ = 2 * 2**20


@dataclass(frozen=True)
class Edit:
    """A changed text file. A side that does not exist is empty."""

    path: str
    kind: str
    before: str
    after: str

    @cached_property
    def added_lines(self) -> list[str]:
        return _lines_only_in(self.after, self.before)

    @cached_property
    def removed_lines(self) -> list[str]:
        return _lines_only_in(self.before, self.after)


@dataclass(frozen=True)
class Evidence:
    goal: Goal
    answer: str
    changes: ChangeSet  # since the goal began
    script: str = ""
    outcome: Outcome | None = None
    sources: Sequence[str] = field(default=(), repr=False)  # texts that the answer may draw on
    check_text: str = ""  # UserChecks.check_text
    needs_change: bool = False  # an answer would only be talk about the chore
    targets: Collection[str] = ()  # the files that the attempt set out to write
    drafts: Collection[str] = ()  # those of them that the user's folder does not have yet
    is_checked: bool = False  # by the user

    @cached_property
    def edits(self) -> dict[str, Edit]:
        edits = {}
        for change in self.changes.edits:
            before, after = text_of(change.before), text_of(change.after)
            if change.is_file and before is not None and after is not None:
                edits[change.path] = Edit(change.path, change.kind, before, after)
        return edits


def text_of(content: bytes | None) -> str | None:
    """None if it is binary, or too long to be worth a closer look."""
    if not content:
        return ""
    try:
        return decode_text(content).text if len(content) <= _LARGEST_READ else None
    except UnreadableFile:
        return None


def lines_of(text: str) -> list[str]:
    return [stripped for line in text.splitlines() if (stripped := line.strip())]


def _lines_only_in(text: str, other: str) -> list[str]:
    others = set(lines_of(other))
    return [line for line in lines_of(text) if line not in others]
