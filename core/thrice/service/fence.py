"""The folders that were named at the start. Links are followed before anything is compared."""

from collections.abc import Iterable
from pathlib import Path

from thrice.service.refusals import Refusal
from thrice.workspace.survey import existing_folder


class Fence:
    """`private` folders stay outside even where a named one contains them."""

    def __init__(self, folders: Iterable[Path], private: Iterable[Path]) -> None:
        self._private = [folder.resolve() for folder in private]
        self.folders = [*dict.fromkeys(existing_folder(each, writable=False) for each in folders)]

    def holds(self, path: str | Path) -> bool:
        real = _real(Path(path))
        if real is None or any(map(real.is_relative_to, self._private)):
            return False
        return any(map(real.is_relative_to, self.folders))

    def inside(self, name: str, base: Path | None = None) -> Path:
        """The real path. A relative one starts at `base`, or else at the first folder. What is
        outside gets the same answer whether it exists or not."""
        start = base or next(iter(self.folders), None)
        real = _real(start / name) if start else None
        if real is None or not self.holds(real):
            raise Refusal(
                403,
                f"{name} is outside the folders that this service works in.",
                "Use one of those, or start the service with that folder too.",
            )
        return real


def _real(path: Path) -> Path | None:
    try:
        return path.resolve()
    except (OSError, RuntimeError, ValueError):
        return None
