"""Which files and hunks are ticked, and which are in place already."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from thrice.workspace import ChangeSet


@dataclass
class FileChoice:
    hunk_count: int = 0  # unknown until the file has been opened
    ticked: bool = True
    left_out: set[int] = field(default_factory=set)
    placed: set[int] = field(default_factory=set)  # of a file that is applied in part
    is_applied: bool = False

    @property
    def chosen_hunks(self) -> list[int]:
        return sorted(set(range(self.hunk_count)) - self.left_out - self.placed)

    @property
    def is_partial(self) -> bool:
        return bool(self.left_out - self.placed)

    @property
    def is_chosen(self) -> bool:
        if self.is_applied or not self.ticked:
            return False
        return not self.is_partial or bool(self.chosen_hunks)

    def toggle_hunk(self, index: int) -> None:
        if not self.ticked:
            self.ticked, self.left_out = True, set(range(self.hunk_count))
        self.left_out ^= {index}


class Choices(dict[str, FileChoice]):
    """By path. The two paths of a move are ticked together."""

    def __init__(self, changes: ChangeSet) -> None:
        super().__init__((path, FileChoice()) for path in changes.paths)
        self._changes = changes
        edited = {change.path for change in changes.edits}
        self.left_by_moves = {c.path for c in changes if c.after is None} - edited

    def tick(self, paths: Iterable[str], ticked: bool) -> None:
        for path in self._changes.tied_to(paths):
            self[path].ticked = ticked
            self[path].left_out.clear()

    @property
    def selected(self) -> list[str]:
        return [path for path, choice in self.items() if choice.is_chosen]

    @property
    def whole_files(self) -> list[str]:
        return [path for path in self.selected if not self[path].is_partial]

    @property
    def hunks(self) -> dict[str, list[int]]:
        return {path: self[path].chosen_hunks for path in self.selected if self[path].is_partial}

    def can_undo(self, paths: Collection[str]) -> bool:
        """By themselves. Where they are all that there is, the task's own Undo does that."""
        is_part = len(self) - len(self.left_by_moves) > len(paths)
        return is_part and any(self[path].is_applied or self[path].placed for path in paths)

    def mark_applied(self, paths: Collection[str], partly: Mapping[str, Sequence[int]]) -> None:
        for path, choice in self.items():
            choice.placed = set(partly.get(path, ()))
            choice.is_applied = path in paths and path not in partly
