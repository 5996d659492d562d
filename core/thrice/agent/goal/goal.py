"""A goal: its words, the paths in them, and the odds of each kind of work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from thrice.agent.goal.file_kinds import mentions, name_of
from thrice.agent.goal.names import named_paths
from thrice.agent.goal.outputs import Form
from thrice.events import Work

ANSWERS: tuple[Work, ...] = ("find", "calculate", "reply")
CHANGES: tuple[Work, ...] = ("process", "edit", "write")


@dataclass(frozen=True)
class Goal:
    text: str
    files: tuple[str, ...] = ()  # those that it is about, and that exist
    folders: tuple[str, ...] = ()
    new: tuple[str, ...] = ()  # the names of files that are not there
    odds: Mapping[Work, float] = field(default_factory=dict)  # they add up to 1
    number_odds: float = 0.5  # that its answer is one number
    form: Form | None = None  # of the one new file, where that is to show rows

    @classmethod
    def of(cls, text: str, files: Sequence[str]) -> Self:
        named = named_paths(text, files)
        existing = tuple(name.path for name in named if name.exists)
        rest = text
        for path in existing:
            rest = rest.replace(path, " ")
        above = {path[:end] for path in files for end, sign in enumerate(path) if sign == "/"}
        folders = [folder for folder in sorted(above) if mentions(rest, name_of(folder))]
        new = tuple(name.path for name in named if not name.exists)
        return cls(text, existing, tuple(folders), new)

    @property
    def work(self) -> Work:
        """The likeliest, among those that give the likelier sort of result."""
        works = CHANGES if self.wants_change else ANSWERS
        return max(works, key=lambda work: self.odds.get(work, 0))

    @property
    def change_odds(self) -> float:
        return sum(self.odds.get(work, 0) for work in CHANGES)

    @property
    def wants_change(self) -> bool:
        return self.change_odds > 0.5

    def with_odds(self, weights: Mapping[Work, float]) -> Self:
        total = sum(weights.values())
        return replace(self, odds={work: w / total for work, w in weights.items() if w})

    def limited_to(self, works: Sequence[Work]) -> Self:
        return self.with_odds({work: self.odds.get(work, 0) + 1e-4 for work in works})


def is_question(text: str) -> bool:
    return "?" in text or "？" in text
