"""Noting down a goal's scripts while its files are still at hand."""

import json
from collections.abc import Mapping
from contextlib import suppress

from thrice.agent.checks.evidence import text_of
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.learning.solutions.assumptions import shape_of
from thrice.agent.learning.solutions.portable import portable, residue_of
from thrice.agent.learning.solutions.scripts import literals_of
from thrice.agent.learning.solutions.solution import Solution, keep_solution, wording_of
from thrice.errors import InputError
from thrice.messages import msg
from thrice.workspace import ChangeSet, Outcome
from thrice.workspace.path_entries import digest_of

_LARGEST_INPUT = 8 * 2**20  # bytes
_MOST_INPUTS = 12


def note_solution(
    run: RunContext,
    brief: Brief,
    scripts: Mapping[str, Outcome | None],
    answer: str,
    changes: ChangeSet,
    **standing: bool,
) -> None:
    """`scripts` gave this result, the best first. `standing` is `confirmed` and `reused`."""
    request = run.request
    if len(request.goals) > 1 or request.builds_on or request.lineage:
        return
    with suppress(InputError):  # a file that only a script can open has no shape to compare
        if scripts and (solution := _solution(run, brief, scripts, answer, changes)):
            solution = solution.model_copy(update=standing)
            body = solution.model_dump_json()
            if run.recorder.redacted(body) == body:  # it has no secret
                keep_solution(run.services.journal.database, run.recorder.run_id, solution)


def guidance_of(brief: Brief) -> str:
    """A script that was written before a correction must not outlive it."""
    own = (note.entry.text for note in brief.notes if note.entry.source.origin == "user")
    said = sorted({*own, *brief.rules, *brief.constraints, brief.role, brief.earlier} - {""})
    return digest_of(json.dumps(said).encode())[:16] if said else ""


def _solution(
    run: RunContext,
    brief: Brief,
    scripts: Mapping[str, Outcome | None],
    answer: str,
    changes: ChangeSet,
) -> Solution | None:
    folder, (first, outcome) = brief.folder, next(iter(scripts.items()))
    outputs = tuple(path for path in brief.goal.new if path in changes.paths)
    read = [path for path in (outcome.read if outcome else ()) if path in folder.files]
    named = [path for path in read if path in literals_of(first)] or read[:1]
    inputs = [p for p in dict.fromkeys([*brief.goal.files, *named]) if p not in outputs]
    if not (inputs := inputs[:_MOST_INPUTS]):
        return None
    if any(folder.size(path) > _LARGEST_INPUT for path in inputs):
        return None  # its shape would take longer to note than the task took
    wording, names = wording_of(brief.goal.text, folder.files)
    words = " ".join(part.lstrip("0123456789") for part in wording.split("\0"))
    result = " ".join([answer, *(text_of(change.after) or "" for change in changes.edits[:3])])

    def bond(script: str) -> str:
        if unread := [path for path in inputs if path not in literals_of(script)]:
            return msg("The script does not read {path} by its name.", path=unread[0])
        figure = residue_of(script, folder, {*inputs, *outputs}, words, result[:20_000])
        return (
            ""
            if figure is None
            else msg("The script has this data's {figure} written into it.", figure=figure)
        )

    free = [script for script in scripts if not bond(script)][:2]
    checks, notes = portable(run.request.done_when, words, inputs, folder, changes)
    return Solution(
        goal=brief.goal.text,
        names=names,
        inputs=tuple(shape_of(folder, path, free, words) for path in inputs),
        outputs=outputs,
        changes_files=bool(changes),
        scripts=tuple(free or [first]),
        bound="" if free else bond(first),
        guidance=guidance_of(brief),
        checks=tuple(checks),
        notes=tuple(notes),
    )
