"""Whether a new statement repeats, replaces or may contradict those already stored."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from thrice.memory.dates import is_dated, names_a_day
from thrice.memory.entries import Entry
from thrice.memory.statements import IS, Statement, parse, plain, tokens_of, topic_of
from thrice.memory.store import CLAIM_KINDS, EntryStore
from thrice.text import stem

Verdict = Literal["same", "outdated", "outdated if alone", "doubtful", "unrelated"]

_MOST_COMPARED = 12
_MOST_SCANNED = 5000
_MOST_CONFLICTS = 3  # more look-alikes than this are a series, such as a log
_PREPOSITIONS = frozenset(["at", "by", "from", "in", "on", "to", "with", "of", "在"])
_PRONOUNS = frozenset(
    ["i", "we", "my", "it", "this", "that", "there", "he", "she", "they", *"我这那他她它"]
)
_LABELS = frozenset(map(stem, ["note", "todo", "idea", "reminder", "tip", "rule", "fact"]))
_NUMBER = re.compile(r"[-v]?\d[\d.,:/-]*[a-z%]{0,3}|[一二两三四五六七八九十百千万]")


@dataclass
class Rivals:
    same: Entry | None = None
    outdated: list[Entry] = field(default_factory=list)
    doubtful: list[Entry] = field(default_factory=list)


def find_rivals(store: EntryStore, entry: Entry) -> Rivals:
    rivals = Rivals()
    new = parse(entry.text) if entry.kind in CLAIM_KINDS else None
    if new is None or set(new.subject) <= _LABELS:
        return rivals
    verdicts = [(older, _compare(older.text, new)) for older in _candidates(store, entry, new)]
    verdicts = [(older, verdict) for older, verdict in verdicts if verdict != "unrelated"]
    for older, verdict in verdicts:
        outdated = verdict == "outdated" or (verdict == "outdated if alone" and len(verdicts) == 1)
        if verdict == "same":
            rivals.same = rivals.same or older
        elif outdated and entry.source.origin == "user" and not older.pinned:
            rivals.outdated.append(older)
        else:
            rivals.doubtful.append(older)
    if len(rivals.doubtful) > _MOST_CONFLICTS or (rivals.outdated and not new.old_value):
        rivals.doubtful = [older for older in rivals.doubtful if older.pinned]
    return rivals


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
    verdict = _compare_claims(old, new)
    # Retiring the entry would retire its other sentences too.
    return "doubtful" if old.says_more and verdict.startswith("outdated") else verdict


def _compare_claims(old: Statement, new: Statement) -> Verdict:
    names_old_value = bool(new.old_value) and set(new.old_value) <= set(old.value)
    if set(old.subject) != set(new.subject):
        return _compare_subjects(old, new, names_old_value)
    if old.value == new.value and old.verb == new.verb:
        if old.negated == new.negated:
            return "same" if old.wording == new.wording else "unrelated"
        return "outdated" if new.is_update else "doubtful"
    if old.negated or new.negated:
        return "unrelated"
    if names_old_value:
        return "outdated"
    if old.verb != new.verb and not (new.became or old.became):
        return "unrelated"
    return _compare_values(old, new)


def _read_like(text: str, new: Statement) -> Statement | None:
    """An old sentence whose verb is unknown, if it opens as the update does."""
    tokens, opening = tokens_of(plain(text)), (*new.subject, new.verb)
    if tokens[: len(opening)] != opening or len(text) > 300 or "?" in text:
        return None
    says_more = bool(re.search(r"[.!]\s+\S|[。\n].", text.strip()))
    return Statement(new.subject, new.verb, tokens[len(opening) :], says_more=says_more)


def _compare_subjects(old: Statement, new: Statement, names_old_value: bool) -> Verdict:
    """As in "Our servers take ssh on port 2202", then "The ssh port is now 2203"."""
    about = set(new.subject) - _PREPOSITIONS
    if not new.is_update or new.negated or about <= _PRONOUNS or not about <= set(old.tokens):
        return "unrelated"
    if set(new.value) <= set(old.value) or new.subject == (new.verb,):
        return "unrelated"
    if names_old_value:
        return "outdated"
    comparable = _shapes(new.value) & _shapes(old.value) - {"word"}
    spelt_out = len(about) > 1 and about <= set(old.value) and "name" not in _shapes(old.subject)
    if comparable and spelt_out:
        return "outdated if alone"
    return "doubtful" if comparable or old.verb == new.verb else "unrelated"


def _compare_values(old: Statement, new: Statement) -> Verdict:
    before, after = old.value, new.value
    if new.became or old.became:
        before, after = (tuple(t for t in v if t not in _PREPOSITIONS) for v in (before, after))
    edits = [op for op in SequenceMatcher(None, before, after).get_opcodes() if op[0] != "equal"]
    if not edits:
        return "unrelated"
    removed = [token for _, start, end, _, _ in edits for token in before[start:end]]
    added = [token for _, _, _, start, end in edits for token in after[start:end]]
    shapes = _shapes(removed) & _shapes(added)
    after_for = [start for _, start, *_ in edits if "for" in before[:start]]
    if after_for and not (len(edits) == 1 and shapes & {"number", "day"}):
        return "unrelated"  # the purpose differs: "for web1", "for web2"
    one_purpose = "for" in before and not after_for
    if len(edits) > 1 and not (shapes <= {"number", "day"} or _is_chinese(removed)):
        return "doubtful" if new.is_update and "name" not in shapes else "unrelated"
    one_value = new.one_value and not (new.verb == IS and new.subject[-1] in _PRONOUNS)
    measured = bool(shapes - {"word"})
    if not new.is_update:
        other_day = len(edits) > 1 and is_dated(" ".join(before))
        clear = removed and added and max(len(removed), len(added)) <= 3 and not other_day
        exclusive = "number" in shapes or one_purpose or (one_value and (new.definite or measured))
        return "doubtful" if clear and exclusive else "unrelated"
    if not removed or not added:
        return "doubtful"
    same_frame = _PREPOSITIONS & set(removed) == _PREPOSITIONS & set(added)
    alike = measured or (same_frame and (_shapes(removed) | _shapes(added)) <= {"word", "name"})
    has_context = bool(set(before) - set(removed) - _PREPOSITIONS)
    if alike and (one_value or has_context or (measured and len(removed) == len(added) == 1)):
        return "outdated"
    return "doubtful"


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
