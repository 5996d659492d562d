"""Signs that a result is wrong. The goal may have asked for any of them, so they fail nothing:
they cost an attempt its rank, are shown to the next, and may leave a doubt."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from thrice import comparison
from thrice.agent.checks import figures, python_source
from thrice.agent.checks.evidence import Edit, Evidence, lines_of
from thrice.agent.checks.facts import listed
from thrice.agent.checks.verdicts import hint
from thrice.agent.goal.file_kinds import mentions, name_of, suffix_of
from thrice.events import CheckResult
from thrice.messages import msg
from thrice.text import words

NOTHING_LOST = msg("Nothing is lost")
_LIKELY, _SURELY = 0.65, 0.93
_PICKS_ROWS = re.compile(r"(?i)\b(?:group|limit|head|nlargest|nsmallest)")
_IDENTIFIER = re.compile(r"`([A-Za-z_]\w*)[`(]|\b([a-z]+(?:_[a-z]+)+)\b(?!\.\w)")
_PYTHON_OBJECT = re.compile(r"<[\w.<> ]+ at 0x[0-9a-f]+>|<(?:bound|built-in) method ")


def hints_about(evidence: Evidence) -> list[CheckResult]:
    found = {
        NOTHING_LOST: [*_lost_files(evidence), *_lost_parts(evidence)],
        msg("Rest of the file kept"): [
            t for e in evidence.edits.values() for t in _wiped(e, evidence)
        ],
        msg("Named files are written"): list(_unwritten(evidence)),
        msg("Nothing else changed"): list(_strays(evidence)),
        msg("The result is plausible"): [*_oddities(evidence), *_not_done(evidence)],
        msg("The answer fits the question"): list(_misfit(evidence)),
        msg("Answer is supported"): figures.unsupported(evidence),
    }
    return [hint(name, listed(problems)) for name, problems in found.items() if problems]


def _lost_files(evidence: Evidence) -> Iterator[str]:
    emptied = {change.path for change in evidence.changes if change.after == b""}
    for loss in evidence.changes.lost:
        if loss.how == "overwritten" and loss.path not in emptied:
            yield msg(
                "{path} is overwritten by another file, and its content survives nowhere.",
                path=loss.path,
            )


def _lost_parts(evidence: Evidence) -> Iterator[str]:
    for change in evidence.changes.edits:
        is_the_users = change.kind == "modified" and change.path not in evidence.drafts
        if is_the_users and change.is_file and change.before and change.after:
            losses = comparison.losses(change.path, change.before, change.after)
            yield from (loss.text for loss in losses)


def _wiped(edit: Edit, evidence: Evidence) -> Iterator[str]:
    """A small model tends to save only the part that it edited."""
    if edit.kind != "modified":
        return
    old, now = lines_of(edit.before), [other.after for other in evidence.edits.values()]
    if suffix_of(edit.path) == "py" and python_source.parsed(edit.after):
        kept = {name for text in now for name in python_source.defined_names(text)}
        gone = [name for name in python_source.defined_names(edit.before) if name not in kept]
        if unasked := [name for name in gone if not mentions(evidence.goal.text, name)]:
            yield f"{edit.path} lost {', '.join(unasked[:6])}."
        return
    surviving = {word for text in now for word in words(text)}
    gone = [line for line in edit.removed_lines if not surviving.issuperset(words(line))]
    new = lines_of(edit.after)
    if len(gone) * 2 > len(old) > 1 and len(new) * 2 <= len(old):
        yield msg(
            "{path} had {count:line|lines} and now has {new_count}.",
            path=edit.path,
            count=len(old),
            new_count=len(new),
        )


def _unwritten(evidence: Evidence) -> Iterator[str]:
    """A name may also be text to write, or an example of how to name a series."""
    added = [change.path for change in evidence.changes if change.kind == "added"]
    edits = evidence.edits.values()
    touched = "\n".join(line for e in edits for line in (*e.added_lines, *e.removed_lines))
    for path in evidence.goal.new if evidence.changes else ():
        made = [each for each in added if f"/{each}".endswith(f"/{path}")]
        series = sum(suffix_of(each) == suffix_of(path) for each in added) > len(evidence.goal.new)
        if not (made or series or name_of(path) in touched):
            yield msg("{path} was not created.", path=path)
        elif made and _found_nothing(evidence, made[0]):
            yield msg("{name} is empty.", name=made[0])


def _found_nothing(evidence: Evidence, path: str) -> bool:
    """Code that read files or searched a folder, and did not just make an empty file."""
    is_empty = path in evidence.edits and not evidence.edits[path].after.strip()
    searched = bool(evidence.goal.folders) and len(evidence.changes) == 1
    return is_empty and bool(evidence.outcome and (evidence.outcome.read or searched))


def _strays(evidence: Evidence) -> Iterator[str]:
    goal = evidence.goal
    if evidence.is_checked or not goal.files or goal.folders:
        return
    named = {*goal.files, *evidence.targets}
    altered = [change.path for change in evidence.changes.edits if change.kind != "added"]
    # "Put header.txt on top of every page": the named file is then the means, not the object.
    if goal.new or not named.isdisjoint(altered):
        for path in altered:
            if path not in named and not mentions(goal.text, PurePosixPath(path).stem):
                yield msg(
                    "{path} was changed, but the goal is about {named}.",
                    path=path,
                    named=goal.files[0],
                )
    outputs = [edit.after for path, edit in evidence.edits.items() if path in goal.new]
    for path, edit in evidence.edits.items():
        if path in goal.files and edit.kind == "modified" and edit.after in outputs:
            yield msg("{path} is an input, but the result was written over it too.", path=path)


def _misfit(evidence: Evidence) -> Iterator[str]:
    """Code often lists the rows that it should count, or counts those that it should name."""
    answer, odds = evidence.answer, evidence.goal.number_odds
    if not (evidence.outcome and answer) or evidence.changes:
        return
    is_grouped = "group" in evidence.script.casefold() and answer.startswith("|")
    is_picked = odds < _SURELY and _PICKS_ROWS.search(evidence.script)
    if odds > _LIKELY and "\n" in answer and not (is_grouped or is_picked):
        yield msg("The question seems to ask for one number.")
    elif odds < 1 - _SURELY and figures.is_one_number(answer):
        yield msg("The question seems to ask for a name, and not for a number.")


def _not_done(evidence: Evidence) -> Iterator[str]:
    """Asked to change code, a small model often copies it out."""
    edits = [edit for edit in evidence.edits.values() if suffix_of(edit.path) == "py"]
    if evidence.is_checked or evidence.script or not edits:
        return
    code = "\n".join(text for edit in edits for text in (edit.path, edit.before, edit.after))
    names = ("".join(found) for found in _IDENTIFIER.findall(evidence.goal.text))
    known = " ".join([code, *evidence.goal.files])
    if absent := [name for name in names if not mentions(known, name)]:
        yield msg("The goal names {name}, which the code lacks.", name=absent[0])
    elif all(edit.before.split() == edit.after.split() for edit in edits):
        yield msg("Only the spacing changed.")


def _oddities(evidence: Evidence) -> Iterator[str]:
    written = [edit.after for edit in evidence.edits.values() if edit.kind == "added"]
    if evidence.script and any(text.strip() in ("0", "[]") for text in [evidence.answer, *written]):
        yield msg("It gives nothing, as a search in the wrong place would.")
    if evidence.script and any(map(_PYTHON_OBJECT.search, [evidence.answer, *written])):
        yield msg("It writes a Python object, and not its value.")
    texts = (source.partition("\n")[2] for source in evidence.sources)  # without their headings
    shown = [text.split() for text in texts if "\n" in text]  # one line may well be the answer
    for edit in evidence.edits.values():
        if len(goal := evidence.goal.text) > 40 and goal in edit.after and goal not in edit.before:
            yield msg("{path} repeats the goal.", path=edit.path)
        if edit.kind == "added" and edit.after.split() in shown:
            yield msg("{path} is only a copy of what was read.", path=edit.path)
        if suffix_of(edit.path) == "py" and "import *" not in edit.after:
            unknown = python_source.free_names(edit.after) - python_source.free_names(edit.before)
            if unknown:
                yield msg(
                    "{path} uses {name}, which is defined nowhere.",
                    path=edit.path,
                    name=min(unknown),
                )
