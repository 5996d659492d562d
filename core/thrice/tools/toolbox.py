"""Every tool that is installed, beyond those of a run's own scratch copy."""

from collections.abc import Callable, Iterable
from pathlib import Path

from thrice.journal import Database
from thrice.memory import Memory
from thrice.settings import Settings


class Toolbox:
    def __init__(
        self,
        home: Path,
        database: Database,
        memory: Memory,
        settings: Callable[[], Settings],
        tools: Iterable[object] = (),
    ) -> None:
        self._home = home

    def close(self) -> None:
        """End the MCP servers that were started."""
