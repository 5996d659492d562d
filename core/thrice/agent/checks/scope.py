"""Changes that the goal gave no reason for."""

import re
from collections import Counter
from fnmatch import fnmatchcase

from thrice.agent.checks.evidence import Edit, Evidence, lines_of
from thrice.agent.checks.promises import made_for
from thrice.agent.goal.file_kinds import is_code, is_test, mentions, name_of, stem_of, suffix_of
from thrice.text import words
from thrice.workspace import FileChange

_VERBS = {"added": "created", "modified": "changed", "deleted": "deleted"}


def needless_changes(evidence: Evidence) -> list[str] | None:
    if not evidence.changes:
        return None
    changes = [change for change in evidence.changes if change.path not in evidence.may_change]
    if not evidence.wants_changes:
        return [
            f"{c.path} was {_VERBS[c.kind]}, but the goal only asks for an answer." for c in changes
        ]
    if not evidence.named:
        return None
    scope = _Scope(evidence)
    return [finding for change in changes if (finding := scope.objection(change))]


class _Scope:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._named = {name.path: name for name in evidence.named if name.exists}
        promised = [name for name in evidence.named if not name.exists]
        self._outputs = {path for name in promised for path in made_for(name, evidence)}
        changes = evidence.changes
        self._originals = {change.before for change in changes if change.kind == "deleted"}
        self._copies = {change.after for change in changes if change.kind == "added"}
        self._new_suffixes = Counter(
            suffix_of(c.path) for c in changes if c.kind == "added" and c.path not in self._outputs
        )
        # The words of the goal apart from its files' names, whose parts are no reason for others.
        self._wording = evidence.goal
        for name in evidence.named:
            self._wording = re.sub(re.escape(name_of(name.path)), " ", self._wording, flags=re.I)
        self._patterns = re.findall(r"[\w./-]*\*[\w.*/-]*", evidence.goal, re.ASCII)
        written = [
            e.after for p, e in evidence.edits.items() if p in {*self._named, *self._outputs}
        ]
        self._written = "\n".join(written)
        self._referring = "\n".join([evidence.named_text, evidence.check_text, self._written])
        # "Put header.txt on top of every page": the named files are the means, not the object.
        self._names_are_means = not promised and self._named.keys().isdisjoint(changes.paths)

    def objection(self, change: FileChange) -> str:
        path, verb = change.path, _VERBS[change.kind]
        if path in self._outputs or self._is_moved(change):
            return ""
        if path in self._named:
            if not self._outputs or self._may_alter_input(change):
                return ""
            return f"{path} was {verb}, but it is an input: only write {min(self._outputs)}."
        if self._is_described(path):
            return ""
        if change.kind == "added":
            is_stray = self._is_stray(change)
            return f"{path} was created, which the goal does not ask for." if is_stray else ""
        if self._is_related(change):
            return ""
        return f"{path} was {verb}, but the goal is about {self._evidence.named[0].path}."

    def _is_moved(self, change: FileChange) -> bool:
        if change.kind == "added":
            return change.after in self._originals
        return change.kind == "deleted" and change.before in self._copies

    def _is_described(self, path: str) -> bool:
        """By its stem, a folder above it, a pattern or its type."""
        if any(
            fnmatchcase(p, pattern) for pattern in self._patterns for p in (path, name_of(path))
        ):
            return True
        hints = [stem_of(path), *path.split("/")[:-1], suffix_of(path)]
        return any(len(hint) > 1 and mentions(self._wording, hint) for hint in hints)

    def _is_referred_to(self, path: str) -> bool:
        imported = is_code(path) and not is_test(path)
        return mentions(self._referring, stem_of(path) if imported else name_of(path))

    def _may_alter_input(self, change: FileChange) -> bool:
        """Whether a named file may change although the goal also names a new one."""
        edit = self._evidence.edits.get(change.path)
        outputs = [self._evidence.edits[p] for p in self._outputs if p in self._evidence.edits]
        named_twice = len(self._named[change.path].spans) > 1
        if named_twice or change.before in self._copies:
            return True
        if edit is None:
            return False
        if is_code(edit.path) and edit.after.strip():
            return True
        if any(edit.after.strip() == output.after.strip() for output in outputs):
            return False  # the result was written to both
        kept = {line for output in outputs for line in lines_of(output.after)}
        if edit.removed_lines and not edit.added_lines and kept.issuperset(edit.removed_lines):
            return bool(edit.after.strip()) or edit.kind == "deleted"  # moved there
        return edit.kind == "modified" and (
            self._follows_goal(edit) or any(mentions(edit.after, name_of(p)) for p in self._outputs)
        )

    def _is_stray(self, change: FileChange) -> bool:
        path = change.path
        if not change.is_file or name_of(path) == "__init__.py" or self._is_referred_to(path):
            return False
        if self._outputs:
            is_series = self._new_suffixes[suffix_of(path)] > 1
            return not (is_series or is_test(path))
        # The goal may want a new file that it does not name, but not a second version of its code.
        if is_test(path) or not is_code(path):
            return False
        twins = [
            n
            for n in self._named
            if suffix_of(n) == suffix_of(path) and stem_of(n) in stem_of(path)
        ]
        return any(not self._is_backup(change, twin) for twin in twins)

    def _is_backup(self, change: FileChange, named: str) -> bool:
        changed = [other.before for other in self._evidence.changes if other.path == named]
        return change.after == (changed[0] if changed else self._evidence.workspace.read(named))

    def _is_related(self, change: FileChange) -> bool:
        """Whether an existing file that the goal does not name is still bound up with it."""
        path, edit = change.path, self._evidence.edits.get(change.path)
        if edit and edit.kind == "modified" and self._follows_goal(edit):
            return True
        if is_test(path):
            return edit is not None and edit.kind == "modified" and not edit.removed_lines
        if self._names_are_means and len(self._evidence.changes) > 1:
            return True
        if change.kind == "deleted":
            return mentions(self._referring, name_of(path))
        if self._named and all(map(is_test, self._named)):
            return True
        subjects = [
            stem_of(p) if is_code(p) else name_of(p) for p in {*self._named, *self._outputs}
        ]
        uses_subject = edit is not None and any(mentions(edit.after, s) for s in subjects)
        return uses_subject or self._is_referred_to(path)

    def _follows_goal(self, edit: Edit) -> bool:
        """The edit brings in only words of the goal, as a new name or a given value does."""
        old, new = (
            Counter(words(" ".join(side))) for side in (edit.removed_lines, edit.added_lines)
        )
        brought, lost = new - old, old - new
        in_goal = set(words(self._evidence.goal))
        return bool(brought) and in_goal.issuperset(brought) and lost.total() <= 2 * brought.total()
