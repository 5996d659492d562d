"""Which files belong to a check, so that an attempt cannot pass by changing them."""

import re
import shlex
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from thrice.agent.goal.file_kinds import is_test, mentions, name_of, stem_of, suffix_of

_CHECK_NAME = re.compile(r"(checks?|verify)([_-].*)?|.*[_-]checks?", re.IGNORECASE)
_EXPECTED_NAME = re.compile(r"expected|golden", re.IGNORECASE)
_RUNNER_FILES = frozenset({"conftest.py", "pytest.ini", "sitecustomize.py", "usercustomize.py"})
_MOST_READ = 50


def matching(pattern: str, files: Sequence[str]) -> set[str]:
    """A pattern is a file, a folder or a glob."""
    plain = pattern.removeprefix("./").rstrip("/")
    return {
        path
        for path in files
        if plain in (path, ".")
        or path.startswith(f"{plain}/")
        or fnmatchcase(path, plain)
        or fnmatchcase(name_of(path), plain.removeprefix("**/"))
    }


def by_default(commands: str, files: Sequence[str], read: Callable[[str], str]) -> set[str]:
    """Tests, and the check scripts and expected results that the commands use."""
    own = {path for path in files if is_test(path) or name_of(path) in _RUNNER_FILES}
    own |= {p for p in files if _CHECK_NAME.fullmatch(stem_of(p)) and _is_run(p, commands)}
    if expected := [path for path in files if _EXPECTED_NAME.search(path)]:
        used = "\n".join([commands, *map(read, _most_relevant(commands, own))])
        own |= {
            p for p in expected if mentions(used, name_of(p)) or mentions(used, p.split("/")[0])
        }
    return own


def steers_the_runner(path: str) -> bool:
    """Whether a new file would be loaded in place of the test runner, or by it."""
    module = path.partition("/")[0].removesuffix(".py")
    return name_of(path) in _RUNNER_FILES or module in ("pytest", "unittest", "doctest")


def source_of(commands: Sequence[str], own: set[str], read: Callable[[str], str]) -> str:
    """The check's own code, with a form feed between files."""
    pieces = [read(path) for path in _most_relevant("\n".join(commands), own)]
    for command in commands:
        try:
            parts = shlex.split(command)
        except ValueError:
            continue
        pieces += [code for flag, code in pairwise(parts) if flag == "-c"]
        pieces += re.findall(r"(?s)<<-? *['\"]?\w+['\"]?\n(.*)\n\w+\s*$", command)
    return "\n\f\n".join(piece for piece in pieces if piece)


def _is_run(path: str, commands: str) -> bool:
    return mentions(commands, stem_of(path) if suffix_of(path) == "py" else name_of(path))


def _most_relevant(commands: str, own: set[str]) -> list[str]:
    run = [path for path in sorted(own) if _is_run(path, commands)]
    return (run or [path for path in sorted(own) if suffix_of(path) == "py"])[:_MOST_READ]
