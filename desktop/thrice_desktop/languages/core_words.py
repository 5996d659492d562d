"""Puts what the core says into the window's language. Its events and errors stay English."""

import re
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication

from thrice_desktop.languages.catalogue import (
    CORE_CONTEXT,
    SHIPPED_CONTEXT,
    catalogue_of,
    read_messages,
)
from thrice_desktop.languages.phrasebook import Phrasebook

if TYPE_CHECKING:
    from thrice.events import CheckResult, GoalFinished, InputRequested, RunFinished

_REPORT = re.compile(r"(?:^| )(?:Moved|Created|Changed|Removed) ")
_COUNT = re.compile(r"[\d,]+ files")
_BETWEEN = re.compile(r", | to ")
_MOST_AGENTS = 3

_code = "en"


def speak(code: str) -> None:
    global _code
    _code = code


def in_words(text: str) -> str:
    """Only for Thrice's own sentences: never a model's answer, a memory or a file's name."""
    return text if _code == "en" or not text else _phrasebook(_code).translate(text)


def goal_in_words(goal: str, mode: str) -> str:
    """Thrice words the goal of a review. Any other is the user's."""
    return in_words(goal) if mode == "review" and goal.startswith("Review ") else goal


def step_in_words(summary: str) -> str:
    """A delegated step begins with the name of the agent that took it."""
    *agents, _ = summary.split(": ", _MOST_AGENTS)
    for count in range(len(agents) + 1):
        step = summary.split(": ", count)[-1]
        if (words := in_words(step)) != step:
            return ": ".join([*map(shipped_in_words, agents[:count]), words])
    return summary


def shipped_in_words(text: str) -> str:
    """A text of an agent or a tool, if it is exactly as it came with Thrice."""
    return QCoreApplication.translate(SHIPPED_CONTEXT, text) if text.isprintable() else text


def request_in_words(request: "InputRequested") -> str:
    """A question can be the model's. One of Thrice's own is known to its end."""
    words = in_words(request.text)
    is_models = request.kind == "question" and words.endswith(request.text[-12:])
    return request.text if is_models else words


def result_in_words(result: "CheckResult") -> "CheckResult":
    """A review's finding is the model's, and the reason for a refusal is the user's."""
    if _code == "en" or result.source == "review":
        return result
    fields = ["name", "expected"] if result.source == "user" else ["name", "expected", "happened"]
    return result.model_copy(update={each: in_words(getattr(result, each)) for each in fields})


def answer_in_words(end: "GoalFinished | RunFinished") -> str:
    """Thrice words a failure and a list of changed files. Any other answer is the model's."""
    is_own = end.status in ("failed", "stopped") or _is_report(end.answer, end.files)
    return in_words(end.answer) if is_own else end.answer


def _is_report(answer: str, files: tuple[str, ...]) -> bool:
    if not files:
        return answer.startswith("Up to date already: ")
    before, *lists = (part.removesuffix(".") for part in _REPORT.split(answer))
    return not before and all(
        _COUNT.fullmatch(each) or each in files or set(_BETWEEN.split(each)) <= set(files)
        for each in lists
    )


@cache
def _phrasebook(code: str) -> Phrasebook:
    """From the `.ts` file, because the texts in a `.qm` file cannot be listed."""
    messages = read_messages(catalogue_of(code))
    return Phrasebook(
        {
            each.source: each.forms[0]
            for each in messages
            if each.context == CORE_CONTEXT and each.forms
        }
    )
