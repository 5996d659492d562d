"""Files that a goal names and that were not there: outputs to write, or inputs that are missing."""

import re
from collections.abc import Iterable

from thrice.agent.checks.evidence import Evidence
from thrice.agent.goal.file_kinds import mentions, name_of, suffix_of
from thrice.agent.goal.names import NamedPath, named_paths, normal_form
from thrice.workspace import Outcome

_MEANT_TO_BE_EMPTY = frozenset({"__init__.py", ".gitkeep", "py.typed"})
# Only words can say that an empty file is wanted. They silence a finding and never raise one.
_ASKS_FOR_EMPTY = re.compile(r"\b(empty|blank|touch|leere?|vide|vacío|пуст\w*)\b|空|빈", re.I)
_READ_FAILED = re.compile(r"FileNotFoundError: .*?'([^'\n]+)'\s*$")


def missing_input(goal: str, files: Iterable[str], outcome: Outcome | None) -> str | None:
    """A file that the goal names and that a script failed to find, if there is one."""
    failed = _READ_FAILED.search(outcome.stderr) if outcome else None
    if outcome is None or failed is None:
        return None
    own_line = re.findall(r'File "script.py".*\n(.*)', outcome.stderr)[-1:]
    # Writing into a folder that is not there fails in the same words.
    if any(
        re.search(r"""["'][wax][bt+]*["']|write|save|\.to_|move|copy|rename""", line)
        for line in own_line
    ):
        return None
    missing = (name.path for name in named_paths(goal, files) if not name.exists)
    return next((path for path in missing if name_of(path) == name_of(failed[1])), None)


def invented_inputs(evidence: Evidence) -> list[str] | None:
    if not evidence.inputs:
        return None
    return [
        f"{change.path} did not exist, and was made up."
        for change in evidence.changes
        if change.kind == "added" and change.path in evidence.inputs
    ]


def broken_promises(evidence: Evidence) -> list[str] | None:
    promised = [n for n in evidence.named if not n.exists and n.path not in evidence.inputs]
    if not (promised and evidence.wants_changes):
        return None
    return [finding for name in promised if (finding := _problem(name, evidence))]


def made_for(name: NamedPath, evidence: Evidence) -> list[str]:
    """The new files that answer to a promised name."""
    added = {change.path for change in evidence.changes if change.kind == "added"}
    ends = {end for _, end in name.spans}
    made = [n.path for n in evidence.named_now if n.exists and ends & {end for _, end in n.spans}]
    return [path for path in made if path in added]


def _problem(name: NamedPath, evidence: Evidence) -> str:
    made = made_for(name, evidence)
    if not made:
        return "" if _is_only_mentioned(name, evidence) else f"{name.path} was not created."
    path = made[0]
    if name_of(path) not in normal_form(evidence.goal) or not _is_well_placed(path, evidence):
        return f"{path} was created, but the goal says {name.path}."
    is_blank = not (evidence.workspace.read(path) or b"").strip()
    was_blank = any(c.kind == "deleted" and not c.before for c in evidence.changes)
    excused = was_blank or name_of(path) in _MEANT_TO_BE_EMPTY
    if is_blank and not (excused or _ASKS_FOR_EMPTY.search(evidence.goal)):
        return f"{path} is empty."
    return ""


def _is_well_placed(path: str, evidence: Evidence) -> bool:
    """A bare name may go in a folder that the goal names, or that was there already."""
    folder = path.rpartition("/")[0]
    if not folder or mentions(evidence.goal, name_of(folder)):
        return True
    changed = set(evidence.changes.paths)
    return any(file.startswith(f"{folder}/") and file not in changed for file in evidence.files)


def _is_only_mentioned(name: NamedPath, evidence: Evidence) -> bool:
    """The name may be text to write or remove, or an example of how to name a series."""
    named = {other.path for other in evidence.named_now if other.exists}
    for edit in evidence.edits.values():
        lines = "\n".join([*edit.added_lines, *edit.removed_lines])
        if (edit.kind == "modified" or edit.path in named) and name_of(name.path) in lines:
            return True
    series = [
        change
        for change in evidence.changes
        if change.kind == "added"
        and change.path not in named
        and suffix_of(change.path) == suffix_of(name.path)
    ]
    return len(series) > 1
