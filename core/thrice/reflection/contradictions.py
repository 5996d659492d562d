"""Whether two rules contradict each other: by their words, or by a model that can tell."""

from functools import cached_property

from thrice.errors import BadReply
from thrice.memory.conflicts import negates
from thrice.reflection.prompts import wording
from thrice.reflection.sitting import Sitting
from thrice.text import cut_middle
from thrice.thinking.choosing import condition

_QUESTIONS = 3  # in a pass
# A small model gives the same answer to every pair. These show whether this one does.
_PROBES = {
    ("Water the roses in the morning.", "Water the tulips in the morning."): False,
    ("Leave the gate open at night.", "Leave the gate shut at night."): True,
}


class Judge:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._asked = sitting, 0

    def contradict(self, first: str, second: str) -> bool | None:
        """None if this pass cannot tell."""
        if negates(first, second):
            return True
        if self._asked == _QUESTIONS or not self._is_able:
            return None
        self._asked, spent = self._asked + 1, self._sitting.budget.meter()
        found = self._ask(cut_middle(first, 100), cut_middle(second, 100))
        self._sitting.payoffs.record(self._sitting.budget.name, "comparing", spent(found))
        return found

    @cached_property
    def _is_able(self) -> bool:
        sitting = self._sitting
        digest = sitting.budget.info().digest
        if sitting.has_seen(f"judge {digest} False") or not sitting.worth_trying("comparing"):
            return False
        if sitting.has_seen(f"judge {digest} True"):
            return True
        able = all(self._ask(*pair) == answer for pair, answer in _PROBES.items())
        sitting.saw(f"judge {digest} {able}")
        return able

    def _ask(self, first: str, second: str) -> bool:
        orders = [(first, second), (second, first)]
        questions = (wording("contradiction", first=a, second=b) for a, b in orders)
        try:
            return all(condition(self._sitting.mind, question, "") for question in questions)
        except BadReply:
            return False
