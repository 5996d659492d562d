"""How long work outside a run reports where it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Progress:
    label: str
    done: int | None = None
    total: int | None = None
    unit: Literal["bytes", "items"] = "items"


OnProgress = Callable[[Progress], None]


def ignore_progress(_: Progress) -> None:
    pass
