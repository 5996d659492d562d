"""The answer that the user gave for a task, as its check."""

import re

from thrice.agent.execution.request import RunRequest
from thrice.agent.loop.agreement import same_answer
from thrice.events import CheckResult
from thrice.messages import msg
from thrice.text import cut_middle, words

RIGHT_ANSWER = msg("Gives the right answer")
_FRAME = 8  # words around it: a list that merely holds the answer is not the answer


def gives(answer: str, right: str, goal: str) -> bool:
    """The user may have rounded it."""
    if not answer.strip() or len(words(answer)) > len(words(right)) + _FRAME:
        return False
    if words(answer) == words(right) and ("-" in answer) == ("-" in right):
        return True
    if (rounded := re.search(r"\.(\d+)\D*$", right)) and re.fullmatch(r"-?\d+\.\d+", answer):
        answer = f"{float(answer):.{len(rounded[1])}f}"
    is_a_list = "\n" in answer.strip() and len(set(answer.splitlines())) > len(words(right))
    return not is_a_list and same_answer(answer, right, goal)


def answer_checked(request: RunRequest, answer: str) -> list[CheckResult]:
    """The finding never holds the answer, which a model would only copy."""
    if not (request.replay and request.replay.answer):
        return []
    passed = gives(answer, request.replay.answer, request.goals[-1])
    gave = " ".join(cut_middle(answer, 20).split()) or "nothing"
    happened = "" if passed else f"It gave {gave}."
    return [CheckResult(name=RIGHT_ANSWER, source="user_check", passed=passed, happened=happened)]
