"""What the user's words mean in their tables, as their confirmed queries show it."""

import re
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from thrice.agent.context.example import Example
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.learning.likeness import pattern_of
from thrice.agent.learning.worked import Worked
from thrice.helpers.sql_names import safe_names
from thrice.memory import Entry, EntrySource, Memory, NewEntry, Recalled, Selection
from thrice.memory.entries import ids_in
from thrice.messages import msg
from thrice.text import STOP_WORDS, stem, words

_ENOUGH = 3  # different questions; one is enough where a correction said so
_CONDITION = re.compile(
    r"(?i)\b(\w+) *(?:=|!=|<>|[<>]=?|(?:NOT )?(?:LIKE|IN)) *('[^']*'|-?\d[\d.]*|\('[^)]*\))"
)


def revise_glossary(
    memory: Memory, namespace: str, examples: Sequence[tuple[Entry, Worked]], goal: str
) -> None:
    """For the words of `goal`. A term goes when an example contradicts it, unless it was edited."""
    queries = [(e, w) for e, w in examples if w.method == "query" and e.namespace == namespace]
    facts = memory.entries(Selection(namespace, ("active",), ("fact",)))
    for word in dict.fromkeys(w for w in words(goal) if w not in STOP_WORDS and w.isalpha()):
        held = [
            f for f in facts if f.details.get("term") == stem(word) and f.namespace == namespace
        ]
        if any(map(_is_the_users, held)):
            continue
        using = [(e, w) for e, w in queries if stem(word) in pattern_of(w)]
        text = _definition(word, using, [w for e, w in queries if (e, w) not in using])
        for stale in (fact for fact in held if fact.text != text):
            memory.set_state(stale.id, "quarantined")
        if text:
            premises: list[JsonValue] = [entry.id for entry, _ in using]
            runs: list[JsonValue] = [entry.source.run_id for entry, _ in using]
            details = {"term": stem(word), "drawn": text, "premises": premises, "evidence": runs}
            new = NewEntry.model_validate({"text": text, "details": details})
            entry = memory.add([new], namespace, "fact", EntrySource(origin="run"))[0].entry
            if entry and entry.state != "archived":
                memory.promote(entry.id)


def terms_for(
    memory: Memory, namespace: str, goal: str, shown: Sequence[Example]
) -> list[Recalled]:
    """An example that has the word says it better, but the user's own wording is always shown."""
    asked = set(map(stem, words(goal)))
    covered = {stem(word) for example in shown for word in words(example.text)}
    return [
        Recalled(entry=fact, relevance=1, why=msg("what a word of the goal means in your tables"))
        for fact in memory.entries(Selection(namespace, ("active",), ("fact",)))
        if isinstance(term := fact.details.get("term"), str)
        and term in asked
        and (term not in covered or _is_the_users(fact))
    ]


def _is_the_users(term: Entry) -> bool:
    return term.pinned or term.text != term.details.get("drawn")


def _definition(word: str, using: Sequence[tuple[Entry, Worked]], others: Sequence[Worked]) -> str:
    """What all the queries for the word share that their goals do not say, and few others have."""
    names = {
        stem(w) for _, each in using for p, f in each.inputs.items() for w in words(f"{p} {f}")
    }
    if not using or stem(word) in names:
        return ""
    shared = set.intersection(*(set(_unsaid(worked)) for _, worked in using))
    shared = {s for s in shared if 2 * sum(s in _unsaid(o) for o in others) <= len(others)}
    if len({pattern_of(worked) for _, worked in using}) < _ENOUGH:
        said = [t for e, _ in using for t in ids_in(e, "corrections") if mentions(t, word)]
        shared = {part for part in shared if any(_is_named(part, text) for text in said)}
    columns, conditions = sorted(s for s in shared if s.isidentifier()), sorted(shared)
    parts = [f"uses the column {' and '.join(columns)}"] * bool(columns)
    parts += [f"counts only rows where {part}" for part in conditions if part not in columns]
    return f'"{word}" {", and ".join(parts)}.' if parts else ""


def _unsaid(worked: Worked) -> Iterator[str]:
    """The conditions and the selected columns that the goal does not spell out."""
    for condition in _CONDITION.finditer(worked.solution):
        if not mentions(worked.goal, condition[2].strip("'%()")):
            yield condition[0]
    selected = re.split(r"(?i)\bFROM\b", worked.solution)[0]
    asked = set(map(stem, words(worked.goal)))
    for column in safe_names({name for form in worked.inputs.values() for name in form[1:]}):
        if mentions(selected, column) and asked.isdisjoint(map(stem, words(column))):
            yield column


def _is_named(part: str, correction: str) -> bool:
    return not set(map(stem, words(part))).isdisjoint(map(stem, words(correction)))
