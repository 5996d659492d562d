"""Keeping the worked examples that a check or the user confirmed, and judging them by results."""

import time
from collections.abc import Iterator

from pydantic import JsonValue

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.glossary import revise_glossary
from thrice.agent.learning.likeness import NEAR, likeness, pattern_of
from thrice.agent.learning.solutions.solution import Solution, solution_of
from thrice.agent.learning.worked import Worked, worked_in
from thrice.memory import SHARED, Entry, EntrySource, Memory, NewEntry, Selection, namespace_for
from thrice.memory.entries import ids_in
from thrice.memory.language.statements import fingerprint

IN_USE = Selection(None, ("active",), ("example",))


def examples_in(memory: Memory, namespace: str | None = None) -> Iterator[tuple[Entry, Worked]]:
    """The newest first."""
    for entry in memory.entries(Selection(namespace, ("active",), ("example",))):
        if worked := Worked.of(entry):
            yield entry, worked


def work_of(services: Services, run_id: str) -> tuple[Worked | None, Solution | None]:
    solution = solution_of(services.journal.database, run_id)
    return worked_in(services.journal.events(run_id), solution), solution


def leave_example(
    services: Services, request: RunRequest, run_id: str, *, approved: bool = True
) -> None:
    """Changes that applied by themselves are not `approved`, and bring back none that went."""
    worked, solution = work_of(services, run_id)
    gone = Selection(request.namespace, ("archived", "quarantined"), ("example",))
    if (
        worked
        and not approved
        and any(e.text == worked.text for e in services.memory.entries(gone))
    ):
        return
    rules = services.memory.entries(Selection(request.namespace, ("active",), ("rule",)))
    is_for_once = not {rule.text for rule in rules}.issuperset(request.corrections)
    if worked and not (request.earlier or is_for_once or (solution and solution.reused)):
        keep_example(services.memory, request, run_id, worked, solution)


def keep_example(
    memory: Memory, request: RunRequest, run_id: str, worked: Worked, solution: Solution | None
) -> Entry | None:
    """It takes the place of those that solve the same question in another way."""
    if not worked.is_usable:
        return None
    details: dict[str, JsonValue] = {
        "worked": worked.model_dump(mode="json", exclude={"goal", "solution"}),
        "private": is_private(request),
        "proved_at": time.time(),
        "corrections": [*request.corrections],
    }
    if solution:
        details["solution"] = solution.model_dump(mode="json", exclude={"checks", "notes"})
        details["fingerprint"] = str(fingerprint(worked.text))
    new, source = (
        NewEntry(text=worked.text, details=details),
        EntrySource(origin="run", run_id=run_id),
    )
    if not (entry := memory.add([new], request.namespace, "example", source)[0].entry):
        return None
    runs: list[JsonValue] = [*dict.fromkeys([*ids_in(entry, "runs")[-20:], run_id])]
    memory.set_details(entry.id, details | {"runs": runs})
    entry = memory.promote(entry.id)
    asked = pattern_of(worked), set(worked.inputs.values())
    for older, its in examples_in(memory, request.namespace):
        is_rival = older.namespace == entry.namespace and its.skeleton != worked.skeleton
        if is_rival and not older.pinned and (pattern_of(its), set(its.inputs.values())) == asked:
            memory.supersede(older.id, entry.id)
    revise_glossary(memory, entry.namespace, [*examples_in(memory, entry.namespace)], worked.goal)
    return entry


def followed(services: Services, run_id: str, shown: list[Entry]) -> list[Entry]:
    """Those that answer for a run's result: they were for its question, and it did as they do."""
    if not shown:
        return []
    own, solution = work_of(services, run_id)

    def was_followed(its: Worked | None) -> bool:
        if not (own and its) or likeness(pattern_of(own), [pattern_of(its)])[0] < NEAR:
            return False
        return own.method != "query" or own.skeleton == its.skeleton

    return [e for e in shown if (solution and solution.reused) or was_followed(Worked.of(e))]


def blame_examples(services: Services, run_id: str, *, all_its_own: bool = False) -> None:
    """The example of a wrong result goes, and with `all_its_own` also what practice found for it.
    So does one that it followed on the very same question, unless that was more often right."""
    memory, (own, solution) = services.memory, work_of(services, run_id)
    for entry, its in examples_in(memory):
        is_its_result = all_its_own or bool(own and own.skeleton == its.skeleton)
        is_same = bool(own and own.method == "query" and pattern_of(own) == pattern_of(its))
        misled = (is_same and entry.failed >= entry.helped) or (solution and solution.reused)
        was_used = misled and any(use.run_id == run_id for use in memory.uses(entry.id))
        if (is_its_result and run_id in ids_in(entry, "runs")) or (was_used and not entry.pinned):
            memory.disable(entry.id)
            rest = [*examples_in(memory, entry.namespace)]
            revise_glossary(memory, entry.namespace, rest, its.goal)


def is_within_reach(entry: Entry, request: RunRequest) -> bool:
    """Next month's file is often in another folder, so only a namespace that the user chose keeps
    its scripts to itself."""
    is_apart = entry.details.get("private") or is_private(request)
    return entry.namespace in (request.namespace, SHARED) or not is_apart


def is_private(request: RunRequest) -> bool:
    return request.namespace not in (SHARED, request.folder and namespace_for(request.folder))
