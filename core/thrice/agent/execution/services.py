"""What a run is made with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from thrice.journal import Journal
from thrice.memory import Memory
from thrice.memory.library import Library
from thrice.models.base import Model
from thrice.settings import Settings
from thrice.tools.toolbox import Toolbox
from thrice.workspace import ChangeStore, Sandbox

Approve = Callable[[str], bool]


@dataclass(frozen=True)
class Services:
    model: Model
    model_named: Callable[[str], Model]
    settings: Settings
    journal: Journal
    memory: Memory
    library: Library
    sandbox: Callable[[], Sandbox]
    store: ChangeStore
    toolbox: Toolbox
    home: Path
    approve: Approve | None = None

    @property
    def scratch(self) -> Path:
        return self.home / "scratch"
