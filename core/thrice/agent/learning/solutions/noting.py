"""Noting down a goal's scripts while its files are still at hand."""

from contextlib import suppress

from thrice.agent.approaches.loading import Inputs
from thrice.agent.checks.evidence import text_of
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.learning.solutions.portable import portable
from thrice.agent.learning.solutions.residue import residue_of
from thrice.agent.learning.solutions.scripts import reads
from thrice.agent.learning.solutions.shapes import shape_of
from thrice.agent.learning.solutions.solution import Solution, digest_of, keep_solution, wording_of
from thrice.agent.loop.attempts import Attempts
from thrice.errors import InputError


def note_solution(run: RunContext, brief: Brief, attempts: Attempts, *, checked: bool) -> None:
    request = run.request
    if len(request.goals) > 1 or request.replay or request.builds_on or request.lineage:
        return
    with suppress(InputError):  # a file that only a script can open has no shape to compare
        solution = _solution(run, brief, attempts, checked)
        body = solution.model_dump_json() if solution else ""
        if solution and run.services.toolbox.keys.redact(body) == body:  # no key is ever stored
            keep_solution(run.services.journal.database, run.recorder.run_id, solution)


def guidance_of(brief: Brief) -> str:
    """A script that was written before a correction must not outlive it."""
    own = (note.entry.text for note in brief.notes if note.entry.source.origin == "user")
    return digest_of([*own, *brief.rules, *brief.constraints, brief.role, brief.earlier])


def _solution(run: RunContext, brief: Brief, attempts: Attempts, checked: bool) -> Solution | None:
    best, folder, outputs = attempts.best, brief.folder, brief.route.new
    agreeing = [best, *attempts.allies(best)]
    scripts = list(dict.fromkeys(each.draft.script for each in agreeing if each.draft.script))
    if not scripts:
        return None
    sql_names = Inputs(brief).sql_names()
    read = [p for p in brief.inputs if reads(scripts[0], p, sql_names.get(p, ""))]
    inputs = [p for p in brief.inputs if p in read or p in brief.route.named]
    if not inputs:
        return None
    wording, names = wording_of(brief.goal, folder.files)
    words = " ".join(part.lstrip("0123456789") for part in wording.split("\0"))
    result = " ".join([best.draft.answer, *(text_of(c.after) or "" for c in best.changes[:3])])

    def bond(script: str) -> str:
        if unread := [path for path in inputs if not reads(script, path, sql_names.get(path, ""))]:
            return f"The script does not read {unread[0]} by its name."
        own = {*inputs, *outputs, *sql_names.values()}
        figure = residue_of(script, folder, own, words, result[:20_000])
        return "" if figure is None else f"The script has this data's {figure} written into it."

    free = [script for script in scripts if not bond(script)][:2]
    checks, notes = portable(run.request.done_when, words, inputs, folder, best.changes)
    return Solution(
        goal=brief.goal,
        names=names,
        inputs=tuple(shape_of(folder, p, sql_names.get(p, ""), free, words) for p in inputs),
        outputs=outputs,
        changes_files=bool(best.changes),
        scripts=tuple(free or scripts[:1]),
        bound="" if free else bond(scripts[0]),
        guidance=guidance_of(brief),
        checks=tuple(checks),
        notes=tuple(notes),
        confirmed=checked or len(agreeing) > 1,
        reused=bool(brief.saved),
    )
