"""Puts the core's messages into the window's language. See `thrice.messages`."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication

from thrice.messages import Translatable, filled

if TYPE_CHECKING:
    from thrice.events import CheckResult, GoalFinished, InputRequested, RunFinished

CORE_CONTEXT = ""  # where lupdate lists the calls of `msg`
SHIPPED_CONTEXT = "shipped"  # the words of the agents and tools that come with Thrice
_FULL_WIDTH_ENDS = ("。", "？", "！", "：")  # they bring their own space


def in_words(text: str) -> str:
    """For a text of Thrice's own. One without a template, as earlier releases stored them, is
    translated if it has no values."""
    if isinstance(text, Translatable):
        return message_in_words(text)
    return text if "{" in text else _looked_up(CORE_CONTEXT, text)


def message_in_words(text: str) -> str:
    """For a text that may as well be the model's or the user's, which then stays as it is."""
    if not isinstance(text, Translatable):
        return text
    values, before = {}, ""
    for name, value in text.values.items():
        words = shipped_in_words(value) if name == "agent" else message_in_words(value)
        values[name] = "" if value == " " and before.endswith(_FULL_WIDTH_ENDS) else words
        before = words if words != value else ""
    try:
        return filled(QCoreApplication.translate(CORE_CONTEXT, text.template), values)
    except (LookupError, ValueError):  # a slip in a translation
        return text


def shipped_in_words(text: str) -> str:
    """A text of an agent or a tool, if it is exactly as it came with Thrice."""
    return _looked_up(SHIPPED_CONTEXT, text)


def _looked_up(context: str, text: str) -> str:
    return QCoreApplication.translate(context, text) if text.isprintable() else text


def goal_in_words(goal: str, mode: str) -> str:
    """Thrice words the goal of a review. Any other is the user's."""
    if mode != "review" or not goal.startswith("Review "):
        return goal
    if (whole := in_words(goal)) != goal:
        return whole
    return QCoreApplication.translate("Goal", "Review {0}").format(goal.removeprefix("Review "))


def request_in_words(request: "InputRequested") -> str:
    return (message_in_words if request.kind == "question" else in_words)(request.text)


def result_in_words(result: "CheckResult") -> "CheckResult":
    """A review's finding is the model's, and the reason for a refusal is the user's."""
    if result.source == "review":
        return result
    fields = ["name", "expected"] if result.source == "user" else ["name", "expected", "happened"]
    return result.model_copy(update={each: in_words(getattr(result, each)) for each in fields})


def answer_in_words(end: "GoalFinished | RunFinished") -> str:
    return (in_words if end.status in ("failed", "stopped") else message_in_words)(end.answer)
