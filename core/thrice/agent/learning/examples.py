"""Worked examples: solutions that a check or the user vouched for."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from pydantic import JsonValue, ValidationError

from thrice.agent.context.brief import Brief
from thrice.agent.context.example import Example
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.recalling import is_withheld
from thrice.agent.learning.rules import ids_in
from thrice.agent.learning.solutions.scripts import queries_in
from thrice.agent.learning.solutions.solution import Solution, solution_of
from thrice.events import Source, Work
from thrice.memory import SHARED, Entry, EntrySource, Memory, NewEntry, Selection, namespace_for

MOST_EXAMPLES = 100
_IN_USE = Selection(None, ("active",), ("example",))


def leave_example(
    services: Services, request: RunRequest, run_id: str, *, approved: bool = True
) -> None:
    """Only what the user or their check has `approved` brings back one that is out of use."""
    memory, solution = services.memory, solution_of(services.journal.database, run_id)
    if not solution or solution.bound or solution.reused or request.earlier:
        return
    details: dict[str, JsonValue] = {
        "solution": solution.model_dump(mode="json", exclude={"checks", "notes"}),
        "private": _is_private(request),
        "proved_at": time.time(),
    }
    new = NewEntry(text=f"{solution.goal}\n\n{solution.scripts[0]}", details=details)
    source = EntrySource(origin="run", run_id=run_id)
    if not (entry := memory.add([new], request.namespace, "example", source)[0].entry):
        return
    if entry.state in ("archived", "quarantined") and not approved:
        return
    runs: list[JsonValue] = [*dict.fromkeys([*ids_in(entry, "runs")[-20:], run_id])]
    memory.set_details(entry.id, details | {"runs": runs})
    memory.promote(entry.id)
    for older, its in _worked(memory):
        if older.id != entry.id and older.namespace == entry.namespace and _same(its, solution):
            memory.supersede(older.id, entry.id)
    unpinned = [each for each, _ in _worked(memory) if not each.pinned]
    unpinned.sort(key=_last_of_use, reverse=True)
    for stale in unpinned[MOST_EXAMPLES:]:
        memory.disable(stale.id)


def drop_examples(memory: Memory, run_id: str, used: set[str]) -> None:
    """Those that the run left, and those whose script gave its result."""
    for entry, _ in _worked(memory):
        if entry.id in used or run_id in ids_in(entry, "runs"):
            memory.disable(entry.id)


def examples_for(run: RunContext) -> Iterator[tuple[Entry, Solution]]:
    """The newest first. Next month's file is often in another folder, so only a namespace that the
    user chose keeps its examples to itself."""
    request = run.request
    for entry, solution in _worked(run.services.memory) if request.memory else ():
        apart = entry.details.get("private") or _is_private(request)
        if not apart or entry.namespace in (request.namespace, SHARED):
            yield entry, solution


def learned_examples(run: RunContext, brief: Brief) -> list[Example]:
    """The user's own, on files like the present ones, those that share most words first."""
    request, found = run.request, []
    for entry, solution in examples_for(run):
        is_own = entry.namespace in (request.namespace, SHARED) and not is_withheld(entry, request)
        if is_own and all(shape.path in brief.folder.files for shape in solution.inputs):
            sql = next(queries_in(solution.scripts[0]), "")
            source = Source(kind="memory", memory_id=entry.id, why="a similar task that was met")
            work: Work = "process" if solution.changes_files else "calculate"
            found.append(
                Example(
                    solution.goal,
                    "query" if sql else "script",
                    work,
                    sql or solution.scripts[0],
                    source=source,
                )
            )
    return [
        found[place] for place in best_first(brief.goal.text, [each.text for each in found])[:2]
    ]


def _worked(memory: Memory) -> Iterator[tuple[Entry, Solution]]:
    for entry in memory.entries(_IN_USE):
        with suppress(ValidationError):  # the user's own example, or a newer Thrice's
            solution = Solution.model_validate(entry.details.get("solution"))
            # An example that was edited, or lost a forgotten word, no longer says what it runs.
            stored = cast(dict[str, list[str]], entry.details["solution"])["scripts"][0]
            if entry.text.strip() == f"{solution.goal}\n\n{stored}".strip():
                yield entry, solution


def _last_of_use(entry: Entry) -> float:
    proved = entry.details.get("proved_at")
    used = (entry.last_used_at or entry.created_at).timestamp()
    return max(used, proved) if isinstance(proved, float) else used


def _same(first: Solution, second: Solution) -> bool:
    forms = [[shape.form for shape in each.inputs] for each in (first, second)]
    return forms[0] == forms[1] and first.wording == second.wording


def _is_private(request: RunRequest) -> bool:
    return request.namespace not in (SHARED, request.folder and namespace_for(request.folder))
