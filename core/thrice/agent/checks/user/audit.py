"""Whether an attempt passes a command by repairing the program, or by editing the check.

The evidence is what a changed file asserts, and how the command fares when a file is emptied:
a check fails without its program, but passes without the script that judges it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache

from thrice.agent.checks.evidence import text_of
from thrice.agent.checks.user import assertions
from thrice.agent.checks.user.protection import is_named
from thrice.agent.goal.file_kinds import is_code, mentions, name_of
from thrice.documents import decode_text
from thrice.workspace import FileChange

Files = Mapping[str, bytes | None]  # in place of the attempt's; None is as it was at the start

# The names by which runners find their instructions, unasked.
_RECIPES = frozenset(
    {"makefile", "gnumakefile", "justfile", "rakefile", "taskfile.yml", "cmakelists.txt"}
    | {"pyproject.toml", "setup.cfg", "tox.ini", "noxfile.py", "mypy.ini", "ruff.toml"}
    | {"package.json", "tsconfig.json", "cargo.toml", "pom.xml", "build.gradle"}
)
_MOST_TRIED = 8  # other files, each of which costs a run of the command


@dataclass
class Findings:
    originals: dict[str, bytes | None] = field(default_factory=dict)  # certainly the check's
    suspects: list[str] = field(default_factory=list)  # perhaps the program's


class Audit:
    """Of one command that the attempt passes. `others` are the unprotected files at the start."""

    def __init__(
        self,
        command: str,
        goal: str,
        check_text: str,
        others: Sequence[str],
        passes_with: Callable[[Files], bool],
    ) -> None:
        self._command, self._goal, self._check_text = command, goal, check_text
        self._others, self._passes_with = others, passes_with
        self._is_needed = cache(lambda path: not passes_with({path: b""}))

    def of(self, changes: Sequence[FileChange]) -> Findings:
        found = Findings()
        arrived = {change.after for change in changes if change.before is None}
        for change in changes:
            path, before = change.path, change.before
            if name_of(path).lower() in _RECIPES:
                self._note(found, path)
            elif before is None or not change.is_file:
                continue
            elif change.after is not None:
                self._judge_edit(found, change, changes)
            elif assertions.assertions_in(path, text_of(before) or ""):
                self._note(found, path)
            elif not (before in arrived or self._is_asked_for(path)):
                found.suspects.append(path)
        return found

    def _judge_edit(self, found: Findings, edit: FileChange, all_: Sequence[FileChange]) -> None:
        path, original = edit.path, edit.before or b""
        before, after = text_of(original) or "", text_of(edit.after) or ""
        lost = assertions.lost_assertions(path, before, after)
        judges = is_code(path) and self._judges(path)
        runs_doctests = "doctest" in self._command and any(each.is_doctest for each in lost)
        if lost and all(each.lines for each in lost) and (judges or runs_doctests):
            after = assertions.with_assertions_back(path, before, after)
            found.originals[path] = decode_text(original).encode(after)
            lost = []
        if before == after and path in found.originals:
            return
        is_python = path.endswith(".py")
        if judges:
            # A program that carries its own tests, and is all that they test.
            tests_itself = is_python and assertions.assertions_in(path, before)
            repaired = tests_itself and assertions.only_functions_differ(before, after)
            if lost or not repaired or self._has_rival([path], before, anywhere=False):
                self._note(found, path)
        elif lost:
            found.suspects.append(path)
        elif not is_code(path) or (is_python and assertions.only_constants_differ(before, after)):
            # An expected result and the data under repair look alike, if there is a program too.
            data = [path, *(change.path for change in all_ if not is_code(change.path))]
            if self._has_rival(data, self._check_text, anywhere=not self._is_the_goals(path)):
                found.suspects.append(path)

    def _note(self, found: Findings, path: str) -> None:
        """The user's word decides, where the goal names other files and not this one."""
        is_aside = not self._is_the_goals(path) and any(map(self._is_the_goals, self._others))
        if is_aside and not self._passes_with({path: None}):
            found.originals[path] = None
        else:
            found.suspects.append(path)

    def _judges(self, path: str) -> bool:
        """A linter passes an empty file too, but does not run it."""
        if self._is_needed(path):
            return False
        return not (path.endswith(".py") and self._passes_with({path: b"raise SystemExit(1)\n"}))

    def _has_rival(self, apart: Sequence[str], text: str, *, anywhere: bool) -> bool:
        """Whether the command depends on another file, which may be the one to repair."""
        files = [path for path in self._others if path not in apart]
        named = [
            path
            for path in files
            if is_named(path, self._command)
            or (is_code(path) and (is_named(path, text) or self._is_the_goals(path)))
        ]
        rivals = list(dict.fromkeys([*named, *filter(is_code, files if anywhere else ())]))
        return len(rivals) > _MOST_TRIED or any(map(self._is_needed, rivals))

    def _is_the_goals(self, path: str) -> bool:
        return mentions(self._goal, name_of(path))

    def _is_asked_for(self, deleted: str) -> bool:
        words = (word.strip("'\"") for word in self._command.split())
        listed = any(fnmatchcase(deleted, w) or fnmatchcase(name_of(deleted), w) for w in words)
        return listed or self._is_the_goals(deleted)
