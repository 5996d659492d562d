"""Following a path through links without ever leaving a folder."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath

_MOST_LINKS = 40


def target_on_disk(path: Path) -> str | None:
    return str(path.readlink()) if os.path.islink(path) else None  # noqa: PTH114  (never raises)


def follow(path: str, roots: Sequence[Path], target_of: Callable[[str], str | None]) -> str | None:
    """The link-free relative path that `path` means, or None if it leads outside or in a circle.

    `roots` are the absolute names of the folder. `target_of` reads a link by its relative path.
    """
    reached: list[str] = []
    ahead: list[str] = []
    target: str | None = path
    for _ in range(_MOST_LINKS):
        step = PurePath(target or "")
        if step.anchor:
            root = next((root for root in roots if step.is_relative_to(root)), None)
            if root is None:
                return None
            step, reached = step.relative_to(root), []
        ahead, target = [*step.parts, *ahead], None
        while ahead and target is None:
            part = ahead.pop(0)
            if part != "..":
                target = target_of("/".join([*reached, part]))
                if target is None:
                    reached.append(part)
            elif reached:
                reached.pop()
            else:
                return None
        if target is None:
            return "/".join(reached)
    return None
