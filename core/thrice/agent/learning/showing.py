"""Which of the user's own examples a goal is shown, put in terms of its files."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePosixPath

from rapidfuzz import fuzz

from thrice.agent.context.brief import Brief
from thrice.agent.context.example import Example
from thrice.agent.context.outlines import shapes
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.learning.examples import IN_USE, is_within_reach
from thrice.agent.learning.glossary import terms_for
from thrice.agent.learning.likeness import NEAR, likeness, pattern, pattern_of
from thrice.agent.learning.recalling import is_withheld
from thrice.agent.learning.solutions.assumptions import form_of
from thrice.agent.learning.solutions.scripts import pointed_at
from thrice.agent.learning.solutions.solution import with_names
from thrice.agent.learning.worked import Worked
from thrice.documents import is_table
from thrice.errors import InputError
from thrice.events import Source
from thrice.helpers.sql_names import outside_quotes, safe_names
from thrice.memory import SHARED, Entry, Recalled
from thrice.memory.entries import ids_in, occasions
from thrice.messages import msg

_NEWEST, _FOUND = 200, 40  # the candidates: the latest, and those that the memory's search finds
_BY_MEANING = 6  # of the best by words, and as many of the search's
_MOST_QUERIES = 2
_MOST_UNNAMED, _MOST_BYTES = 12, 20 * 2**20  # tables that are opened to compare their columns
_OTHER_COLUMN = 0.85
_SHARPNESS = 7  # the same question makes its work all but certain

Candidate = tuple[Entry, Worked]


def with_learned(run: RunContext, brief: Brief) -> Brief:
    """The nearest examples go first, and sway the guess of the work."""
    if not (run.request.memory and run.services.memory.count(IN_USE)):
        return brief
    chosen = _chosen(ranked := _ranked(run, brief), brief)
    learned = tuple(_example(score, entry, worked, brief) for score, (entry, worked) in chosen)
    goal = brief.goal
    for score, (_, worked) in chosen[:1]:
        swayed = max(goal.odds.get(worked.work, 0), 0.02) * math.exp(_SHARPNESS * score)
        goal = goal.with_odds({**goal.odds, worked.work: swayed})
    terms: list[Recalled] = []
    if any(worked.method == "query" for _, (_, worked) in ranked):  # they are about these tables
        terms = terms_for(run.services.memory, run.request.namespace, goal.text, learned)
    memories = (*brief.memories, *(t for t in terms if not is_withheld(t.entry, run.request)))
    return replace(brief, goal=goal, examples=(*learned, *brief.examples), memories=memories)


def _ranked(run: RunContext, brief: Brief) -> list[tuple[float, Candidate]]:
    memory, goal, tables = run.services.memory, brief.goal, _tables(brief)
    found = [each.entry for each in memory.search(goal.text, IN_USE, _FOUND, run.stop)]
    entries = {entry.id: entry for entry in (*found, *memory.entries(IN_USE, _NEWEST))}
    if not (candidates := list(_fitting(run, brief, entries))):
        return []
    values, places = tuple[str, ...](), ""
    if any(worked.values for _, worked in candidates):
        with suppress(InputError):
            material = shapes(brief.folder, goal, tables, 10**6)
            values, places = material.values, material.pointers
    own = pattern(goal.text, values, goal.files)
    scores = likeness(own, [pattern_of(worked) for _, worked in candidates])
    by_words = sorted(range(len(scores)), key=lambda place: -scores[place])[:_BY_MEANING]
    few = sorted({*by_words, *range(min(_BY_MEANING, len(scores)))})
    # Each is compared as if it were about this goal's value.
    texts = [_about(candidates[place][1], values) for place in few]
    for place, meaning in zip(
        few, memory.closeness(goal.text, texts, run.stop) or (), strict=False
    ):
        scores[place] = max(scores[place], (scores[place] + 2 * min(meaning, 1)) / 3)
    for place, (_, worked) in enumerate(candidates):
        compared = re.findall(r"(\w+) *= *'", worked.solution) if values and worked.values else []
        if compared and not any(mentions(places, column) for column in compared):
            scores[place] *= _OTHER_COLUMN
    pairs = zip(scores, candidates, strict=True)
    return sorted(pairs, key=lambda pair: (round(pair[0], 3), _proved_at(pair[1][0])), reverse=True)


def _chosen(ranked: list[tuple[float, Candidate]], brief: Brief) -> list[tuple[float, Candidate]]:
    """Any query on these very tables shows more than a shipped one does. The rest must be near."""
    on_tables = all(map(is_table, brief.goal.files or brief.folder.visible))
    asks = on_tables and not (brief.goal.wants_change or brief.goal.new)
    chosen: list[tuple[float, Candidate]] = []
    for score, (entry, worked) in ranked:
        serves = score >= NEAR or (asks and (worked.method, worked.work) == ("query", "calculate"))
        if serves and all(
            (other.method, other.work) == ("query", worked.work) == (worked.method, worked.work)
            and (other.skeleton, [*other.inputs]) != (worked.skeleton, [*worked.inputs])
            for _, (_, other) in chosen
        ):
            chosen.append((score, (entry, worked)))
        if len(chosen) == _MOST_QUERIES:
            break
    return chosen


def _tables(brief: Brief) -> list[str]:
    if brief.goal.files:
        return [path for path in brief.goal.files if is_table(path)]
    tables = [path for path in brief.folder.visible if is_table(path)][:_MOST_UNNAMED]
    return sorted(path for path in tables if brief.folder.size(path) < _MOST_BYTES)


def _fitting(run: RunContext, brief: Brief, entries: Mapping[str, Entry]) -> Iterator[Candidate]:
    request, goal = run.request, brief.goal
    form, others = cache(partial(_form, brief)), goal.files or _tables(brief)
    for entry in entries.values():
        worked = Worked.of(entry)
        if not worked or is_withheld(entry, request) or _is_outdated(entry, worked, brief):
            continue
        if worked.method in ("edit", "write"):
            # A text about these same files would be copied, though they may have changed.
            is_about_these = worked.inputs and not (
                goal.files and {*goal.files}.isdisjoint(worked.inputs)
            )
            if entry.namespace in (request.namespace, SHARED) and not is_about_these:
                yield entry, worked
        elif is_within_reach(entry, request):
            names: dict[str, str] = {}
            for path, shape in worked.inputs.items():
                same = [path] if path in (goal.files or brief.folder.visible) else []
                free = (p for p in (*same, *others) if p not in names.values())
                names[path] = next((other for other in free if form(other) == shape), "")
            if all(names.values()) and (pointed := _pointed(worked, names)):
                yield entry, pointed


def _form(brief: Brief, path: str) -> tuple[str, ...]:
    with suppress(InputError):
        return form_of(brief.folder, path)
    return ()


def _is_outdated(entry: Entry, worked: Worked, brief: Brief) -> bool:
    """A model follows an example before a rule, so one from before the user's word is left out."""
    notes = [n.entry for n in brief.notes if worked.method == "write" or occasions(n.entry)]
    is_older = any(note.updated_at.timestamp() > _proved_at(entry) for note in notes)
    return is_older or not {*ids_in(entry, "corrections")}.issuperset(brief.corrections)


def _pointed(worked: Worked, names: Mapping[str, str]) -> Worked | None:
    if all(old == new for old, new in names.items()):
        return worked
    tables = {_table(old).casefold(): _table(new) for old, new in names.items()}

    def renamed(sql: str) -> str:
        word = r"(?i)((?:\bFROM|\bJOIN)\s+)(\w+)|\b(\w+)(?=\.)"
        return re.sub(word, lambda m: (m[1] or "") + _of(tables, m[2] or m[3]), sql)

    is_query = worked.method == "query"
    code = (
        outside_quotes(worked.solution, renamed) if is_query else pointed_at(worked.solution, names)
    )
    inputs = {names[path]: form for path, form in worked.inputs.items()}
    changes = {"goal": with_names(worked.goal, names, names), "solution": code, "inputs": inputs}
    return worked.model_copy(update=changes) if code else None


def _table(path: str) -> str:
    return safe_names([PurePosixPath(path).stem])[0]


def _of(names: Mapping[str, str], name: str) -> str:
    return names.get(name.casefold(), name)


def _about(worked: Worked, values: tuple[str, ...]) -> str:
    text = worked.goal
    for old, new in zip(worked.values, values, strict=False):
        text = new.join(re.split(re.escape(old), text, flags=re.IGNORECASE))
    return text


def _proved_at(entry: Entry) -> float:
    proved = entry.details.get("proved_at")
    return max(proved if isinstance(proved, float) else 0, entry.updated_at.timestamp())


def _example(score: float, entry: Entry, worked: Worked, brief: Brief) -> Example:
    why = (
        msg("a task like it that you confirmed")
        if score >= NEAR
        else msg("a task on the same tables")
    )
    solution = worked.solution
    if worked.method == "write" and worked.path in brief.folder.visible:
        with suppress(InputError):  # the user may have reworded the file since
            now = worked.model_copy(update={"solution": brief.folder.text(worked.path).strip()})
            if now.is_usable and fuzz.ratio(now.solution, solution) > 40:
                solution = now.solution
    return Example(
        worked.goal,
        worked.method,
        worked.work,
        solution,
        {worked.path: worked.before} if worked.before else {},
        Source(kind="memory", memory_id=entry.id, why=why),
    )
