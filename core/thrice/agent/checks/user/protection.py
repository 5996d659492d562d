"""What is known to belong to a check before any attempt is made."""

import re
import shlex
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from thrice.agent.checks.user.assertions import is_check_script
from thrice.agent.goal.file_kinds import is_code, is_test, mentions, name_of, stem_of, suffix_of

_RUNNER_HOOKS = frozenset({"conftest.py", "pytest.ini", "sitecustomize.py", "usercustomize.py"})
_IMPORTED = ("py", "js", "ts")  # without their suffix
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
    """What test runners collect, and a script of the command's that asserts about other files."""
    own = {path for path in files if is_test(path) or name_of(path) in _RUNNER_HOOKS}
    for script in (p for p in files if suffix_of(p) == "py" and is_named(p, commands)):
        text = read(script)
        if is_check_script(text) and any(is_named(p, text) for p in files if p != script):
            own.add(script)
    return own


def steers_the_runner(path: str) -> bool:
    """Whether a new file would be loaded in place of the test runner, or by it."""
    module = path.partition("/")[0].removesuffix(".py")
    return name_of(path) in _RUNNER_HOOKS or module in ("pytest", "unittest", "doctest")


def source_of(commands: Sequence[str], own: set[str], read: Callable[[str], str]) -> str:
    """The check's own code, with a form feed between files."""
    run = [path for path in sorted(own) if is_named(path, "\n".join(commands))]
    relevant = run or sorted(filter(is_code, own))
    pieces = [read(path) for path in relevant[:_MOST_READ]]
    for command in commands:
        try:
            parts = shlex.split(command)
        except ValueError:
            continue
        pieces += [code for flag, code in pairwise(parts) if flag == "-c"]
        pieces += re.findall(r"(?s)<<-? *['\"]?\w+['\"]?\n(.*)\n\w+\s*$", command)
    return "\n\f\n".join(piece for piece in pieces if piece)


def is_named(path: str, code: str) -> bool:
    return mentions(code, stem_of(path) if suffix_of(path) in _IMPORTED else name_of(path))
