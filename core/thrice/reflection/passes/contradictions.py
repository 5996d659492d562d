"""Whether two rules contradict each other: by their words, or by a model that can tell."""

from functools import cached_property

from thrice.errors import BadReply
from thrice.memory.conflicts import negates
from thrice.reflection.passes.current import ReflectionPass
from thrice.text import cut_middle
from thrice.thinking.choosing import condition

_QUESTION = "Rule A: {}\nRule B: {}\nDoes rule B tell you to do the opposite of rule A?"
_QUESTIONS = 3  # in a pass
# A small model gives the same answer to every pair. These show whether this one does.
_PROBES = {
    ("Water the roses in the morning.", "Water the tulips in the morning."): False,
    ("Leave the gate open at night.", "Leave the gate shut at night."): True,
}


class Judge:
    def __init__(self, current: ReflectionPass) -> None:
        self._current, self._asked = current, 0

    def contradict(self, first: str, second: str) -> bool | None:
        """None if this pass cannot tell."""
        if negates(first, second):
            return True
        if self._asked == _QUESTIONS or not self._is_able:
            return None
        self._asked, spent = self._asked + 1, self._current.budget.meter()
        found = self._ask(cut_middle(first, 100), cut_middle(second, 100))
        self._current.payoffs.record(self._current.budget.name, "comparing", spent(found))
        return found

    @cached_property
    def _is_able(self) -> bool:
        current = self._current
        digest = current.budget.info().digest
        if current.has_seen(f"judge {digest} False") or not current.worth_trying("comparing"):
            return False
        if current.has_seen(f"judge {digest} True"):
            return True
        able = all(self._ask(*pair) == answer for pair, answer in _PROBES.items())
        current.saw(f"judge {digest} {able}")
        return able

    def _ask(self, first: str, second: str) -> bool:
        orders = [(first, second), (second, first)]
        questions = (_QUESTION.format(a, b) for a, b in orders)
        try:
            return all(condition(self._current.mind, question, "") for question in questions)
        except BadReply:
            return False
