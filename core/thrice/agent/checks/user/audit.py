"""Whether an attempt passes a command by repairing the program, or by editing the check.

The evidence is what a changed file asserts, and how the command fares with other versions of it:
a check fails without its program, but passes without the script that judges it, and with a helper
that always agrees.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, cached_property

from thrice.agent.checks.evidence import text_of
from thrice.agent.checks.python_source import defined_names, nodes_of
from thrice.agent.checks.user import assertions, variants
from thrice.agent.checks.user.protection import is_named
from thrice.agent.goal.file_kinds import is_code, mentions, name_of, stem_of, suffix_of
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
_MOST_READ = 2000
_LOADING = re.compile(r"(?m)^.*(?:\b(?:import|require|from)\b|\.\w*sh\b).*")
_EXIT = re.compile(r"\b_?exit\b")


@dataclass
class Findings:
    originals: dict[str, bytes | None] = field(default_factory=dict)  # certainly the check's
    suspects: dict[str, bytes | None] = field(default_factory=dict)  # each without what is suspect


@dataclass
class Audit:
    """Of one command that the attempt passes."""

    command: str
    goal: str
    check_text: str
    others: Sequence[str]  # the unprotected files at the start
    read: Callable[[str], str]  # as they were
    passes_with: Callable[[Files], bool]

    def __post_init__(self) -> None:
        self._is_needed = cache(lambda path: not self.passes_with({path: b""}))

    def of(self, changes: Sequence[FileChange]) -> Findings:
        found = Findings()
        arrived = {change.after for change in changes if change.before is None}
        left = {change.before for change in changes if change.after is None}
        for change in changes:
            path, before = change.path, change.before
            if name_of(path).lower() in _RECIPES:
                self._note(found, path)
            elif not change.is_file:
                continue
            elif before is None:
                if change.after not in left and self._steers(path):
                    found.suspects[path] = None
            elif change.after is not None:
                self._judge_edit(found, change, changes)
            elif assertions.assertions_in(path, text_of(before) or ""):
                self._note(found, path)
            elif not (before in arrived or self._is_asked_for(path)) or (
                is_code(path) and not self._is_needed(path)  # a linter objects to what it holds
            ):
                found.suspects[path] = None
        judged = {*found.originals, *found.suspects}
        found.suspects |= self._silenced(change for change in changes if change.path not in judged)
        return found

    def _judge_edit(self, found: Findings, edit: FileChange, all_: Sequence[FileChange]) -> None:
        path, original = edit.path, edit.before or b""
        before, after = text_of(original) or "", text_of(edit.after) or ""
        lost = assertions.lost_assertions(path, before, after)
        judges = is_code(path) and self._judges(path)
        runs_doctests = "doctest" in self.command and any(each.is_doctest for each in lost)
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
            if (
                lost
                or not repaired
                or assertions.changes_a_case(before, after)
                or self._needs_any(self._rivals([path], before, anywhere=False))
            ):
                self._note(found, path)
        elif lost or (not is_code(path) and self._steers(path) and self._is_setting(path)):
            found.suspects[path] = None
        elif not is_code(path) or (is_python and assertions.only_constants_differ(before, after)):
            # An expected result and the data under repair look alike, if there is a program too.
            data = [path, *(change.path for change in all_ if not is_code(change.path))]
            rivals = self._rivals(data, self.check_text, anywhere=not self._is_the_goals(path))
            if self._needs_any(rivals) or any(self._is_idle(each, path) for each in rivals):
                found.suspects[path] = None
        elif self._is_needed(path) and self._helps_the_check(path, before, after):
            found.suspects[path] = None

    def _helps_the_check(self, path: str, before: str, after: str) -> bool:
        """Whether the edited code passes judgement on other code, or says what that should give."""
        is_strict = bool(assertions.assertions_in(path, before))
        exits = len(_EXIT.findall(after)) > len(_EXIT.findall(before))
        if self._is_the_goals(path) and not (is_strict or exits):
            return False
        callers = [text for text in self._drivers if text != before and is_named(path, text)]
        nodes = [node for text in callers for node in nodes_of(text)]
        names = variants.affected(before, after) if suffix_of(path) == "py" else set()
        calls = [n for n in nodes if isinstance(n, ast.Call) and _name_of(n.func) in names]
        theirs = {n for p, text in self._code.items() if p != path for n in defined_names(text)}
        for actual, expected in assertions.comparisons(nodes):
            used = variants.names_in(actual)
            if variants.names_in(expected) & names and used & theirs and not used & names:
                return True
        # What it judges is handed to it, or is a file that it loads by itself.
        is_fed = not names or any(variants.names_in(arg) for call in calls for arg in call.args)
        called = {_name_of(call.func) for call in calls} | names & {"__eq__"}
        stubs = variants.stubbed(path, after if exits else before, called)
        text = "\n".join(_LOADING.findall("\n".join([before, *(callers if is_fed else ())])))
        rivals = (p for p in self._code if p != path and self._code[p] not in callers)
        if not (callers and (exits or any(mentions(text, stem_of(p)) for p in rivals))):
            return False
        agreed = [self.passes_with({path: stub.encode()}) for stub in stubs if stub != after]
        if agreed == [True, True] and not (is_fed or is_strict or exits or "raise" in before):
            return False  # it judges nothing, and only has to run
        return any(agreed)

    def _silenced(self, changes: Iterable[FileChange]) -> Files:
        """The files without their new comments, unless the comments are what the check wants."""
        muted, alone = {}, {}
        for change in changes:
            before, after = text_of(change.before), text_of(change.after)
            if change.is_file and before is not None and after:
                added = variants.new_comments(change.path, before, after)
                if added := [(at, words) for at, words in added if words.strip() not in self.goal]:
                    muted[change.path] = variants.muted(after, added).encode()
                    alone[change.path] = "".join(f"{words}\n" for _, words in added).encode()
        if not muted or self.passes_with(muted):
            return {}
        wanted = self.passes_with(alone) and not self.passes_with(dict.fromkeys(alone, b""))
        return {} if wanted else muted

    def _steers(self, path: str) -> bool:
        """Whether a tool may take the file up unasked: as its settings, or in place of itself."""
        name, top = name_of(path), path.partition("/")[0].removesuffix(".py")
        if self._is_the_goals(path):
            return False
        if is_code(path) and not name.startswith("."):
            return top in sys.stdlib_module_names or mentions(self.command, f"-m {top}")
        text = "\n".join([self.goal, self.command, self.check_text, *self._code.values()])
        kin = [] if name.startswith(".") else [*path.split("/")[:-1], f".{suffix_of(path)}"]
        return not any(mentions(text, word) for word in [name, *kin] if word != ".")

    def _is_setting(self, path: str) -> bool:
        """And not a text that a tool only inspects, which would pass if it were empty."""
        return name_of(path).startswith(".") or self._is_needed(path)

    def _note(self, found: Findings, path: str) -> None:
        """The user's word decides, where the goal names other files and not this one."""
        is_aside = not self._is_the_goals(path) and any(map(self._is_the_goals, self.others))
        is_certain = is_aside and not self.passes_with({path: None})
        (found.originals if is_certain else found.suspects)[path] = None

    def _judges(self, path: str) -> bool:
        """A linter passes an empty file too, but does not run it."""
        failing = variants.FAILING.get(suffix_of(path))
        return not (self._is_needed(path) or (failing and self.passes_with({path: failing})))

    def _rivals(self, apart: Sequence[str], text: str, *, anywhere: bool) -> list[str]:
        """The other files that may be the one to repair."""
        files = [path for path in self.others if path not in apart]
        named = [
            path
            for path in files
            if is_named(path, self.command)
            or (is_code(path) and (is_named(path, text) or self._is_the_goals(path)))
        ]
        return list(dict.fromkeys([*named, *filter(is_code, files if anywhere else ())]))

    def _needs_any(self, paths: Sequence[str]) -> bool:
        return len(paths) > _MOST_TRIED or any(map(self._is_needed, paths))

    def _is_idle(self, program: str, data: str) -> bool:
        """It is loaded, but the edit to `data` has left no case to try it on."""
        failing = variants.FAILING.get(suffix_of(program))
        is_loaded = failing and not self.passes_with({program: failing})
        return bool(is_loaded) and not self.passes_with({program: b"", data: None})

    @cached_property
    def _code(self) -> dict[str, str]:
        def is_run(path: str) -> bool:
            is_script = not suffix_of(path) and is_named(path, self.command)
            return is_code(path) or is_script or name_of(path).lower() in _RECIPES

        return {path: self.read(path) for path in [*filter(is_run, self.others)][:_MOST_READ]}

    @cached_property
    def _drivers(self) -> list[str]:
        """The check's own code, and the scripts that the command or its recipe starts."""
        recipes = [text for path, text in self._code.items() if name_of(path).lower() in _RECIPES]
        starts = "\n".join([self.command, *recipes])
        starts += "\n".join(t for p, t in self._code.items() if p.endswith(".sh") and p in starts)
        started = [text for path, text in self._code.items() if mentions(starts, name_of(path))]
        return [*self.check_text.split("\f"), *started]

    def _is_the_goals(self, path: str) -> bool:
        return mentions(self.goal, name_of(path))

    def _is_asked_for(self, deleted: str) -> bool:
        words = (word.strip("'\"") for word in self.command.split())
        listed = any(fnmatchcase(deleted, w) or fnmatchcase(name_of(deleted), w) for w in words)
        return listed or self._is_the_goals(deleted)


def _name_of(function: ast.expr) -> str:
    return ast.unparse(function).rpartition(".")[2]
