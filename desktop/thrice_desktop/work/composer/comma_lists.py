"""Names typed on one line, between commas. One that holds a comma stands in quotes."""

import re
from collections.abc import Iterable

_COMMAS = ",，、"
_NAME = re.compile(rf'\s*"(.+?)"\s*(?=[{_COMMAS}]|$)|([^{_COMMAS}]+)')


def names_in(line: str) -> tuple[str, ...]:
    names = (quoted or bare.strip() for quoted, bare in _NAME.findall(line))
    return tuple(filter(None, names))


def line_of(names: Iterable[str]) -> str:
    return ", ".join(name if names_in(name) == (name,) else f'"{name}"' for name in names)
