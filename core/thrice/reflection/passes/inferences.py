"""Putting the user's facts together. Nothing checks a conclusion, so it is only proposed."""

from collections.abc import Sequence

from thrice.errors import BadReply
from thrice.memory import SHARED, Entry, Selection
from thrice.reflection.passes.current import ReflectionPass
from thrice.reflection.passes.generalizing import generalized
from thrice.thinking.concluding import infer
from thrice.thinking.lists import gist

_MOST_COMPARED, _NEWEST = 200, 20  # facts
_LONGEST_FACT = 300  # characters
_SHARED_WORDS = 2
_MOST_PREMISES = 5


def draw_conclusion(current: ReflectionPass) -> None:
    """One try a pass, for the newest fact that has a subject in common with older ones."""
    held = current.memory.entries(Selection(None, ("active",), ("fact",)), _MOST_COMPARED)
    facts = [fact for fact in held if _is_premise(fact)]
    for place, fact in enumerate(facts[:_NEWEST]):
        subject, about = f"infer {fact.id}", gist(fact.text)
        related = [
            older
            for older in facts[place + 1 :]
            if older.namespace in (fact.namespace, SHARED)
            and len(about & gist(older.text)) >= _SHARED_WORDS
        ]
        if related and not current.has_seen(subject):
            if current.may_propose() and current.worth_trying("inferring"):
                _conclude(current, [fact, *related][:_MOST_PREMISES])
                current.saw(subject)
            return


def _is_premise(fact: Entry) -> bool:
    """A conclusion is none, or one mistake would breed others."""
    is_stated = fact.source.origin == "user" and "premises" not in fact.details
    return is_stated and len(fact.text) <= _LONGEST_FACT


def _conclude(current: ReflectionPass, facts: Sequence[Entry]) -> None:
    spent, memory = current.budget.meter(), current.memory
    try:
        found = infer(current.mind, [fact.text for fact in facts], "", 1)
    except BadReply:
        found = []
    with current.logged():
        entry = None
        if found and all(memory.get(fact.id) == fact for fact in facts):
            cited = [fact for fact in facts if fact.text.strip() in found[0].premises]
            if len(cited) > 1:
                entry = generalized(memory, found[0].text, cited, "fact", needs_approval=True)
            if entry:
                current.propose("rule", *cited, suggested=entry)
        entry_id = entry.id if entry else None
        current.payoffs.record(current.budget.name, "inferring", spent(False), entry_id=entry_id)
