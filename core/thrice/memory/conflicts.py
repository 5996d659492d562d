"""Whether one statement may replace another. It is a guess, so both stay and the user is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from thrice.memory.entries import Entry
from thrice.memory.language.periods import is_dated, names_a_day
from thrice.memory.language.statements import IS, Statement, parse, plain, tokens_of, topic_of
from thrice.memory.ledger.store import CLAIM_KINDS, EntryStore
from thrice.text import stem

Verdict = Literal["same", "conflict", "unrelated"]

_MOST_COMPARED = 12
_MOST_SCANNED = 5000
_MOST_CONFLICTS = 3  # more look-alikes than this are a series, such as a log
_NEGATION = re.compile(r"\b(?:never|not|no|avoid)\b|\w+n't\b|不要|不得|禁止|别|不")
_EMPHASIS = re.compile(r"\b(?:always|do)\b|总是|一律|必须|要")
_PREPOSITIONS = frozenset(["at", "by", "from", "in", "on", "to", "with", "of", "在"])
_PRONOUNS = frozenset(
    ["i", "we", "my", "it", "this", "that", "there", "he", "she", "they", *"我这那他她它"]
)
_LABELS = ("note", "todo", "idea", "reminder", "tip", "rule", "fact")
_NUMBER = re.compile(r"[-v]?\d[\d.,:/-]*[a-z%]{0,3}|[一二两三四五六七八九十百千万]")


@dataclass
class Lookalikes:
    same: Entry | None = None
    conflicting: list[Entry] = field(default_factory=list)


def find_lookalikes(store: EntryStore, entry: Entry) -> Lookalikes:
    found = Lookalikes()
    new = parse(entry.text) if entry.kind in CLAIM_KINDS else None
    if new is None or set(new.subject) <= set(map(stem, _LABELS)):
        return found
    for older in _candidates(store, entry, new):
        verdict = _compare(older.text, new)
        if verdict == "same":
            found.same = found.same or older
        elif verdict == "conflict":
            found.conflicting.append(older)
    if len(found.conflicting) > _MOST_CONFLICTS:
        latest = found.conflicting[: _MOST_CONFLICTS if new.is_update else 0]
        found.conflicting = [each for each in found.conflicting if each.pinned or each in latest]
    return found


def may_replace(new: str, older: Sequence[str], closeness: Sequence[float] | None) -> list[int]:
    """The places of those rules for the same task, newest first, that `new` may take back."""
    statement = parse(new)
    if places := [
        place
        for place, old in enumerate(older)
        if negates(new, old) or (statement and _compare(old, statement) == "conflict")
    ]:
        return places
    # "Use yarn" and "We moved to pnpm" are far apart in meaning, so no threshold would do.
    nearest = max(range(len(closeness)), key=closeness.__getitem__) if closeness else 0
    return [nearest] if older else []


def negates(first: str, second: str) -> bool:
    """As "Always quote paths" and "Never quote paths" do."""
    (a, in_first), (b, in_second) = (_NEGATION.subn("", plain(text)) for text in (first, second))
    same = set(tokens_of(_EMPHASIS.sub("", a))) == set(tokens_of(_EMPHASIS.sub("", b)))
    return same and bool(in_first) != bool(in_second)


def _candidates(store: EntryStore, entry: Entry, new: Statement) -> list[Entry]:
    among = "+state = 'active' AND id != ? AND {0}namespace = ? AND {0}kind = ?"
    values = [entry.id, entry.namespace, entry.kind]
    found = store.where(
        f"topic = ? AND {among.format('+')} ORDER BY number DESC LIMIT ?",
        [topic_of(entry.text), *values, _MOST_COMPARED],
    )
    if new.is_update or new.negated:
        # The subject may be worded differently. The stem of "policy" ends in "i".
        telling = [*new.subject, new.verb] if set(new.subject) <= _PRONOUNS else new.subject
        needles = [token.removesuffix("i") or token for token in telling]
        found += store.where(
            f"{among.format('')} AND path IS NULL AND position > ?"
            f"{' AND instr(lower(text), ?)' * len(needles)} ORDER BY position DESC LIMIT ?",
            [*values, entry.position - _MOST_SCANNED, *needles, _MOST_COMPARED],
        )
    return list({older.id: older for older in found}.values())


def _compare(old_text: str, new: Statement) -> Verdict:
    old = parse(old_text) or _read_like(old_text, new)
    if old is None:
        return "unrelated"
    if set(old.subject) == set(new.subject) and (old.verb, old.value) == (new.verb, new.value):
        if old.negated != new.negated:
            return "conflict"
        return "same" if old.wording == new.wording else "unrelated"
    return "conflict" if _differ_on_one_thing(old, new) else "unrelated"


def _read_like(text: str, new: Statement) -> Statement | None:
    """An old sentence whose verb is unknown, if it opens as the update does."""
    tokens, opening = tokens_of(plain(text)), (*new.subject, new.verb)
    if tokens[: len(opening)] != opening or len(text) > 300 or "?" in text:
        return None
    return Statement(new.subject, new.verb, tokens[len(opening) :])


def _differ_on_one_thing(old: Statement, new: Statement) -> bool:
    names_old_value = bool(new.old_value) and set(new.old_value) <= set(old.value)
    if set(old.subject) != set(new.subject):
        comparable = _shapes(new.value) & _shapes(old.value) - {"word"}
        alike = names_old_value or bool(comparable) or old.verb == new.verb
        return alike and _updates_a_part(old, new)
    if old.negated or new.negated:
        return False
    same_verb = old.verb == new.verb or new.became or old.became
    return names_old_value or (same_verb and _values_exclude(old, new))


def _updates_a_part(old: Statement, new: Statement) -> bool:
    """As in "Our servers take ssh on port 2202", then "The ssh port is now 2203"."""
    about = set(new.subject) - _PREPOSITIONS
    if not new.is_update or new.negated or about <= _PRONOUNS or not about <= set(old.tokens):
        return False
    return not (set(new.value) <= set(old.value) or new.subject == (new.verb,))


def _values_exclude(old: Statement, new: Statement) -> bool:
    before, after = old.value, new.value
    if new.became or old.became:
        before, after = (tuple(t for t in v if t not in _PREPOSITIONS) for v in (before, after))
    edits = [op for op in SequenceMatcher(None, before, after).get_opcodes() if op[0] != "equal"]
    removed = [token for _, start, end, _, _ in edits for token in before[start:end]]
    added = [token for _, _, _, start, end in edits for token in after[start:end]]
    shapes = _shapes(removed) & _shapes(added)
    after_for = [start for _, start, *_ in edits if "for" in before[:start]]
    if not edits or (after_for and not (len(edits) == 1 and shapes & {"number", "day"})):
        return False  # the purpose differs: "for web1", "for web2"
    if len(edits) > 1 and not (shapes <= {"number", "day"} or _is_chinese(removed)):
        return new.is_update and "name" not in shapes
    if new.is_update:
        return True
    other_day = len(edits) > 1 and is_dated(" ".join(before))
    is_clear = removed and added and max(len(removed), len(added)) <= 3 and not other_day
    one_purpose = "for" in before and not after_for
    one_value = new.one_value and not (new.verb == IS and new.subject[-1] in _PRONOUNS)
    measured = bool(shapes - {"word"})
    exclusive = "number" in shapes or one_purpose or (one_value and (new.definite or measured))
    return bool(is_clear and exclusive)


def _is_chinese(tokens: list[str]) -> bool:
    return not any(token.isascii() for token in tokens)


def _shapes(tokens: list[str] | tuple[str, ...]) -> set[str]:
    return {_shape(token) for token in tokens}


def _shape(token: str) -> str:
    if _NUMBER.fullmatch(token):
        return "number"
    if names_a_day(token):
        return "day"
    return "word" if token.isalpha() else "name"
