"""Finding a saved script for a goal, where code can tell that it is the same task."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from pydantic import ValidationError

from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.file_kinds import free_name, stem_of, suffix_of
from thrice.agent.learning.examples import IN_USE, is_within_reach
from thrice.agent.learning.rules import occasion_for
from thrice.agent.learning.solutions.assumptions import misfit
from thrice.agent.learning.solutions.job import Job, find_job
from thrice.agent.learning.solutions.noting import guidance_of
from thrice.agent.learning.solutions.scripts import pointed_at
from thrice.agent.learning.solutions.solution import Solution, solution_of, wording_of
from thrice.agent.learning.topics import without_files
from thrice.errors import InputError
from thrice.events import Source
from thrice.memory import Entry
from thrice.memory.entries import occasions
from thrice.memory.language.statements import fingerprint
from thrice.messages import msg

# Only words can say that what an output holds should stay. They prevent a reuse, never cause one.
_KEEPS_OUTPUT = re.compile(
    r"(?i)\b(?:add(?! up)|append|insert|update|merge|extend)\b|追加|添加|加到|加入|更新|合并"
)


@dataclass(frozen=True)
class Reuse:
    brief: Brief  # with the script's inputs and outputs as the goal's files
    solution: Solution
    scripts: tuple[str, ...] = ()  # pointed at those
    source: Source | None = None  # the memory that it comes from
    obstacle: str = ""  # why a job's script cannot be used


def reuse_for(run: RunContext, brief: Brief, *, checked: bool) -> Reuse | None:
    request = run.request
    if request.earlier_attempts or len(request.goals) > 1 or request.replay:
        return None
    if request.job:
        return _job(run, brief, find_job(run.services.journal.database, request.job))
    if solution := request.again_of and solution_of(
        run.services.journal.database, request.again_of
    ):
        own = {path: path for path in (*(s.path for s in solution.inputs), *solution.outputs)}
        is_there = all(shape.path in brief.folder.files for shape in solution.inputs)
        if is_there and solution.goal == brief.goal.text:
            return _fitted(brief, solution, own)
    return next(_same_tasks(run, brief, checked), None)


def _job(run: RunContext, brief: Brief, job: Job) -> Reuse | None:
    given = [Path(file).name if Path(file).is_absolute() else file for file in run.request.files]
    # The goal differs if the user has steered the run since.
    if not (names := _names(job.solution, brief, given)):
        return None
    reuse = _fitted(brief, job.solution, names)
    since = [note.entry for note in brief.notes if note.entry.updated_at > job.created_at]
    corrected = {without_files(goal) for rule in since for goal in occasions(rule)}
    if without_files(occasion_for(brief.goal.text)) in corrected:
        return replace(reuse, obstacle=msg("You have corrected this task since the job was saved."))
    return reuse


def _same_tasks(run: RunContext, brief: Brief, checked: bool) -> Iterator[Reuse]:
    request = run.request
    if request.tool_names is not None or run.settings.strategy == "steps":
        return
    for entry, solution in _saved(run):
        if solution.guidance != guidance_of(brief):
            continue
        if solution.changes_files and (request.mode != "do" or not request.folder):
            continue
        if not (names := _names(solution, brief, list(request.chosen_files))):
            continue
        overwrites = any(names[path] in brief.folder.files for path in solution.outputs)
        # A text has no columns to vouch for its layout, so something else has to.
        witnessed = checked or (len(solution.scripts) > 1 and request.careful)
        unvouched = any(shape.is_plain_text for shape in solution.inputs) and not witnessed
        if unvouched or (overwrites and _KEEPS_OUTPUT.search(brief.goal.text)):
            continue
        if not (reuse := _fitted(brief, solution, names)).obstacle:
            source = Source(
                kind="memory", memory_id=entry.id, why=msg("the same task, on other data")
            )
            yield replace(reuse, source=source)


def _saved(run: RunContext) -> Iterator[tuple[Entry, Solution]]:
    for entry in run.services.memory.entries(IN_USE) if run.request.memory else ():
        with suppress(ValidationError):  # it has no script, or is a newer Thrice's
            solution = Solution.model_validate(stored := entry.details.get("solution"))
            # An example that was edited, or lost a forgotten word, no longer says what it runs.
            whole = f"{solution.goal}\n\n{cast(dict[str, list[str]], stored)['scripts'][0]}"
            kept = entry.details.get("fingerprint", str(fingerprint(whole)))
            if kept == str(fingerprint(entry.text)) and is_within_reach(entry, run.request):
                yield entry, solution


def _names(solution: Solution, brief: Brief, chosen: list[str]) -> dict[str, str] | None:
    """The file that stands for each of the solution's, if the goal is the same but for them."""
    wording, named = wording_of(brief.goal.text, brief.folder.files)
    if wording != solution.wording or len(named) != len(solution.names):
        return None
    names = dict(zip(solution.names, named, strict=True))
    inputs = [shape.path for shape in solution.inputs]
    unnamed = [path for path in inputs if path not in names]
    if len(unnamed) != len(others := [path for path in chosen if path not in named]):
        return None
    names |= dict(zip(unnamed, others, strict=True))
    for path in set(solution.outputs) - set(names):  # Thrice named it, after its first input
        stem = stem_of(path).replace(stem_of(inputs[0]), stem_of(names[inputs[0]]), 1)
        names[path] = free_name(stem, suffix_of(path), brief.folder.files)
    fits = all(names[path] in brief.folder.files for path in inputs) and all(
        old == new for old, new in names.items() if old not in (*inputs, *solution.outputs)
    )
    return names if fits else None


def _fitted(brief: Brief, solution: Solution, names: Mapping[str, str]) -> Reuse:
    inputs = tuple(names[shape.path] for shape in solution.inputs)
    outputs = tuple(names[path] for path in solution.outputs)
    goal = replace(brief.goal, files=inputs, new=outputs)
    brief = replace(
        brief, goal=goal.limited_to(["process" if solution.changes_files else "calculate"])
    )
    try:
        obstacles = [misfit(shape, brief.folder, names[shape.path]) for shape in solution.inputs]
    except InputError as error:
        return Reuse(brief, solution, obstacle=error.cause)
    obstacles += [
        msg("The script writes a .{suffix} file.", suffix=suffix_of(path))
        for path in solution.outputs
        if suffix_of(path) != suffix_of(names[path])
    ]
    scripts = [pointed_at(script, names) for script in solution.scripts]
    if None in scripts:
        obstacles.append(msg("The script cannot be pointed at other files."))
    obstacle = next(filter(None, [solution.bound, *obstacles]), "")
    return Reuse(brief, solution, tuple(filter(None, scripts)), obstacle=obstacle)
