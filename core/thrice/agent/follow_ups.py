"""Narrow questions about a goal, each asked only where the answer changes what happens."""

from collections.abc import Sequence

from thrice.agent.execution.calls import Caller
from thrice.agent.execution.prompts import examples
from thrice.models.base import Message
from thrice.text import cut_middle

_GOAL_TOKENS = 120  # a goal's kind shows at its start or its end


class FollowUps:
    """Each question's examples come after `opening`, which Ollama has already read."""

    def __init__(self, caller: Caller, opening: Sequence[Message], goal: str) -> None:
        self._caller = caller
        self._opening = opening
        self.goal = cut_middle(goal, _GOAL_TOKENS)

    def changes_files(self) -> bool:
        return self._is("effect", f"{self.goal} Does this change files?", "yes", "no")

    def reads(self, path: str) -> bool:
        question = f"{self.goal} Does this read or create {path}?"
        return self._is("file_role", question, "read", "create")

    def is_mechanical(self) -> bool:
        question = f"{self.goal} Is this mechanical or creative?"
        return self._is("worker", question, "mechanical", "creative")

    def is_general_knowledge(self) -> bool:
        return self._is("knowledge", f"Who can answer: {self.goal}", "anyone", "only the user")

    def asks_for_a_file(self) -> bool:
        return self._is("wanted", f"{self.goal} Is the answer a file or a fact?", "file", "fact")

    def operation(self) -> str:
        question = f"{self.goal} Is this a rename, a copy or a new text?"
        return self._choose("operation", question, "rename", "copy", "new text")

    def _is(self, topic: str, question: str, this: str, that: str) -> bool:
        return self._choose(topic, question, this, that) == this

    def _choose(self, topic: str, question: str, *options: str) -> str:
        messages = [*self._opening, *examples(topic), Message("user", question)]
        return self._caller.choose(topic, messages, options)
