"""What a comparison finds: the lines of a diff, and the losses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from thrice.messages import msg

Features = Counter[tuple[str, str]]  # by kind and description: ("text box", "Ask the landlord")

_LINES = 2000
_KINDS_OF_A_REWRITE = 3


class Loss(NamedTuple):
    text: str
    certain: bool  # a by-product that nobody asks for; any other may be just what was asked
    detail: str = ""  # the text without the file's name


def counted(number: int, thing: str) -> str:
    ending = "" if number == 1 else "es" if thing.endswith("x") else "s"
    return f"{number:,} {thing}{ending}"


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (", …" if names[4:] else "")


@dataclass
class Report:
    path: str
    _places: dict[str, list[str]] = field(default_factory=dict)
    _losses: list[tuple[str, Loss]] = field(default_factory=list)

    def show(self, place: str, sign: str, text: str) -> None:
        self._places.setdefault(place, []).append(sign + " ↵ ".join(text.splitlines()))

    def lose(self, kind: str, text: str, certain: bool = False) -> None:
        self._losses.append(
            (kind, Loss(msg("{path}: {text}", path=self.path, text=text), certain, text))
        )

    def compare_features(
        self, place: str, before: Features, after: Features, excused: Features | None = None
    ) -> None:
        """`excused` are those that went with a deleted row or paragraph."""
        for sign, features in (("-", before - after), ("+", after - before)):
            for (kind, description), number in features.items():
                name = counted(number, kind) if number > 1 else kind.capitalize()
                self.show(place, sign, f"{name}: {description}" if description else name)
        had, has = (
            Counter(kind for kind, _ in features.elements())
            for features in (before - (excused or Counter()), after)
        )
        for kind, number in (had - has).items():
            self.lose(
                kind, msg("{place} lost {things}.", place=place, things=counted(number, kind))
            )

    def losses(self) -> list[Loss]:
        """Nobody asks for many kinds of loss at once: the file was written anew."""
        is_rewritten = len({kind for kind, _ in self._losses}) >= _KINDS_OF_A_REWRITE
        return [loss._replace(certain=loss.certain or is_rewritten) for _, loss in self._losses]

    def diff(self) -> str:
        lines = ["@@ Lost @@"] if self._losses else []
        lines += [f"-{loss.detail}" for _, loss in self._losses]
        for place, changes in self._places.items():
            lines += [f"@@ {place} @@", *changes[:_LINES]]
            if changes[_LINES:]:
                lines.append(f" … and {counted(len(changes) - _LINES, 'more line')}")
        return (
            "\n".join(
                lines or [" Its text and figures are the same; its layout or settings may differ."]
            )
            + "\n"
        )
