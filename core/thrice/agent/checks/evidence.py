"""All that is known about one attempt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from thrice.agent.goal.names import NamedPath, named_paths
from thrice.documents import decode_text
from thrice.errors import UnreadableFile
from thrice.workspace import ChangeSet, Outcome, Workspace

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
    goal: str
    answer: str
    changes: ChangeSet  # since the goal began
    workspace: Workspace  # as the attempt left it
    script: str = ""
    outcome: Outcome | None = None
    sources: Sequence[str] = field(default=(), repr=False)  # texts that the answer may draw on
    check_text: str = ""  # UserChecks.check_text
    wants_changes: bool = True
    may_change: Collection[str] = ()  # paths that the caller vouches for
    inputs: Collection[str] = ()  # paths that the caller knows the goal must read

    @cached_property
    def files(self) -> list[str]:
        return self.workspace.files()

    @cached_property
    def named(self) -> list[NamedPath]:
        """The goal's files. `exists` says whether each was there before the attempt."""
        added = {change.path for change in self.changes if change.kind == "added"}
        deleted = [change.path for change in self.changes if change.kind == "deleted"]
        return named_paths(self.goal, [*(f for f in self.files if f not in added), *deleted])

    @cached_property
    def named_now(self) -> list[NamedPath]:
        """The same among the files as they are now, which settles where a new name begins."""
        return named_paths(self.goal, self.files)

    @cached_property
    def edits(self) -> dict[str, Edit]:
        edits = {}
        for change in self.changes:
            before, after = text_of(change.before), text_of(change.after)
            if change.is_file and before is not None and after is not None:
                edits[change.path] = Edit(change.path, change.kind, before, after)
        return edits

    @cached_property
    def named_text(self) -> str:
        """What the goal's files held before the attempt."""
        changed = {change.path: change.before for change in self.changes}
        paths = [name.path for name in self.named if name.exists][:20]
        contents = (changed[p] if p in changed else self.workspace.read(p) for p in paths)
        return "\n".join(text_of(content) or "" for content in contents)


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
