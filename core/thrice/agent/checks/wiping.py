"""Edits that replaced a whole file with the part that they were about."""

import ast
import re
from difflib import get_close_matches

from thrice.agent.checks.evidence import Edit, Evidence, lines_of
from thrice.agent.checks.python_source import parsed
from thrice.agent.goal.file_kinds import is_code, mentions, suffix_of
from thrice.text import count_of, words

# Only words can say that the old content should go. They silence a finding and never raise one.
_ASKS_TO_DISCARD = re.compile(
    r"\b(overwrite|clear|empty|truncate|reset|wipe|from scratch|replace (the |its )?"
    r"(whole|entire|contents?|text)|replace \S+\.\w+ with|keep only|only keep|so that it only"
    r"|überschreib\w*|leere\w*|écrase\w*|vide[rz]?|sobrescrib\w*|vacía)\b|清空|覆盖|重写|只保留|上書き",
    re.IGNORECASE,
)


def wiped_files(evidence: Evidence) -> list[str] | None:
    edits = [edit for edit in evidence.edits.values() if edit.kind == "modified"]
    if not edits:
        return None
    if _ASKS_TO_DISCARD.search(evidence.goal):
        return []
    return [finding for edit in edits if (finding := _loss(edit, evidence))]


def _loss(edit: Edit, evidence: Evidence) -> str:
    others = [other.after for other in evidence.edits.values() if other is not edit]
    if suffix_of(edit.path) == "py" and (lost := _lost_definitions(edit, evidence.goal, others)):
        return f"{edit.path} lost {', '.join(lost[:6])}. Keep the rest of the file."
    old, new = lines_of(edit.before), lines_of(edit.after)
    if len(edit.removed_lines) * 2 <= len(old):
        return ""
    moved = {line for text in others for line in lines_of(text)}
    if sum(line not in moved for line in edit.removed_lines) * 2 <= len(old):
        return ""
    if not new:
        return f"{edit.path} is now empty."
    if len(old) > 1 and _is_fragment(edit, old, new, evidence.goal):
        return (
            f"{edit.path} had {count_of(len(old), 'line')} and now has {len(new)}. "
            "Keep the rest of the file."
        )
    return ""


def _is_fragment(edit: Edit, old: list[str], new: list[str], goal: str) -> bool:
    """Filtering, summarising and translating also lose lines, but leave something else behind."""
    if len(new) * 2 > len(old) or len(edit.after) * 2 > len(edit.before) + len(goal):
        return False
    if not edit.added_lines:
        return suffix_of(edit.path) in ("csv", "tsv") and new == old[:1]
    written, in_goal = words(" ".join(edit.added_lines)), set(words(goal))
    if written and sum(word in in_goal for word in written) >= 0.75 * len(written):
        return True  # what should have been added is all that is left
    if is_code(edit.path) or len(new) > 20 or len(old) > 2000 or len(edit.after) > 4000:
        return False
    # The edited lines alone were saved. Near-copies of the lost ones mean that duplicates went.
    survivors = set(words(edit.after))
    if sum(survivors.issuperset(words(line)) for line in old) * 2 > len(old):
        return False
    brings_goal = not in_goal.isdisjoint(set(written).difference(words(edit.before)))
    return brings_goal and all(get_close_matches(line, old, 1, 0.7) for line in edit.added_lines)


def _lost_definitions(edit: Edit, goal: str, others: list[str]) -> list[str]:
    old, new = _definitions(edit.before), _definitions(edit.after)
    if old is None or new is None:
        return []
    lost = [
        name
        for name in old
        if name not in new
        and not mentions(goal, name.rpartition(".")[2])
        and ("." not in name or name.partition(".")[0] in new)
        and not any(re.search(rf"(def|class) {name.rpartition('.')[2]}\b", t) for t in others)
    ]
    public = [name for name in lost if not name.rpartition(".")[2].startswith("_")]
    if len(set(new).difference(old)) >= len(public):
        return []  # renamed or rearranged
    is_about_one = any(mentions(goal, name.rpartition(".")[2]) for name in new)
    return public if (is_about_one and edit.added_lines) or len(public) * 2 > len(old) else []


def _definitions(source: str) -> list[str] | None:
    if (tree := parsed(source)) is None:
        return None
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    names = []
    for node in tree.body:
        if isinstance(node, kinds):
            names.append(node.name)
        if isinstance(node, ast.ClassDef):
            names += [
                f"{node.name}.{inner.name}" for inner in node.body if isinstance(inner, kinds)
            ]
    return names
