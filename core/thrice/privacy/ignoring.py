"""The patterns of `.gitignore` and `.thriceignore` files."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from thrice.documents import read_text
from thrice.errors import InputError, UnreadableFile
from thrice.messages import msg


class IgnoreFile:
    """Paths are absolute, with `/` between names and at the end of a folder."""

    def __init__(self, base: str, patterns: Iterable[Any]) -> None:
        from pathspec import GitIgnoreSpec

        self._base, self._patterns = base, [p for p in patterns if p.include is not None]
        self._spec = GitIgnoreSpec(self._patterns)
        # Most paths match nothing, which one expression tells far sooner than each in turn.
        either = "|".join(f"(?:{pattern.regex.pattern})" for pattern in self._patterns)
        self._any = re.compile(re.sub(r"\(\?P<\w+>", "(?:", either))

    def verdict(self, path: str) -> bool | None:
        inner = path[len(self._base) :]
        return self._spec.check_file(inner).include if self._any.search(inner) else None

    def sparing(self, folder: str) -> "IgnoreFile":
        """Without the patterns that list a folder which the user chose."""
        inner = folder[len(self._base) :]
        return IgnoreFile(self._base, (p for p in self._patterns if not p.match_file(inner)))


def read_ignore_file(folder: str, name: str) -> list[IgnoreFile]:
    file = folder + name
    if not (os.path.islink(file) or os.path.isfile(file)):  # noqa: PTH113, PTH114
        return []
    from pathspec import GitIgnoreSpec

    try:
        lines = read_text(Path(file)).splitlines()
    except UnreadableFile as error:
        raise InputError(
            msg("The folder is left out, because {file} cannot be read.", file=Path(file)),
            str(error),
        ) from error
    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):  # git passes over such a line too
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [IgnoreFile(folder, patterns)]


def verdict(path: str, files: Iterable[IgnoreFile]) -> bool | None:
    """As in git, the nearest file with a matching pattern decides. It comes first in `files`."""
    for file in files:
        if (found := file.verdict(path)) is not None:
            return found
    return None
