"""What the thread says of a goal, an attempt and a result. No code and no traceback gets in."""

import textwrap
from collections.abc import Sequence

from thrice.agent.checks.facts import SCRIPT_RUNS
from thrice.agent.loop.confidence import NO_DOUBT
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    CheckResult,
    Coverage,
    GoalRead,
    Reason,
    RunFinished,
    RunStarted,
    Work,
)
from thrice_desktop.languages import goal_in_words, result_in_words
from thrice_desktop.widgets import translate
from thrice_desktop.wording import Look

_LONGEST_FINDING = 220
_LONGEST_QUOTED_ANSWER = 70
_MOST_NAMED = 4
_LIKELY, _UNLIKELY = 0.8, 0.35


def listed(names: Sequence[str], total: int = 0, most: int = _MOST_NAMED) -> str:
    shown, more = ", ".join(names[:most]), max(total, len(names)) - len(names[:most])
    return translate("Thread", "{0} and {1} more").format(shown, f"{more:,}") if more else shown


def said_by_user(started: RunStarted) -> str:
    """A run that does a task again stands for the click that began it."""
    request = started.request
    if isinstance(chosen := request.get("chosen"), dict):
        return translate("Thread", "Use attempt {0}").format(chosen["attempt"])
    if request.get("thread") and request.get("script"):
        return translate("Thread", "Run the script as I edited it")
    if request.get("thread") and request.get("earlier_attempts"):
        return translate("Thread", "Keep trying")
    if isinstance(corrections := request.get("corrections"), list) and corrections:
        return str(corrections[-1])
    return "\n".join(goal_in_words(goal, started.mode) for goal in started.goals)


def works() -> dict[Work, str]:
    return {
        "find": translate("Thread", "Find the answer"),
        "calculate": translate("Thread", "Work out a figure"),
        "reply": translate("Thread", "Reply in words"),
        "process": translate("Thread", "Make or rearrange files"),
        "edit": translate("Thread", "Change a text"),
        "write": translate("Thread", "Write a new text"),
    }


def goal_sentence(read: GoalRead, found: Sequence[str] = ()) -> str:
    """`found` are the files that Thrice picked for a goal that names none."""
    words, files = works()[read.work], read.files or found
    if files:
        words = translate("Thread", "{0}, using {1}").format(words, listed(files))
    if read.new_files and read.work in ("process", "edit", "write"):
        words = translate("Thread", "{0}. Save it as {1}").format(words, listed(read.new_files))
    return words


def under_way(started: AttemptStarted) -> str:
    words: dict[Reason, str] = {
        "first": translate("Thread", "Attempt {0} is under way."),
        "retry": translate("Thread", "Attempt {0} is under way."),
        "switch": translate("Thread", "Attempt {0} takes another way."),
        "improve": translate("Thread", "Attempt {0} tries to do better."),
        "confirm": translate("Thread", "Attempt {0} works it out again."),
    }
    return words[started.reason].format(started.attempt)


def what_comes_next(reason: Reason, before: AttemptJudged) -> str:
    """Said of the attempt before."""
    if reason == "confirm":
        tone = verdict_on(before).tone
        return {
            "bad": translate("Thread", "Trying again for a second solution."),
            "warn": translate("Thread", "Solving it again, to see which holds."),
            "good": translate("Thread", "Solving it once more, to be sure."),
        }.get(tone, translate("Thread", "Nothing confirms it yet, so Thrice solves it again."))
    words: dict[Reason, str] = {
        "retry": translate("Thread", "Trying again with that in mind."),
        "switch": translate("Thread", "Trying another way."),
        "improve": translate("Thread", "Trying for a better result."),
    }
    return words.get(reason, "")


def verdict_on(judged: AttemptJudged, quotes: bool = True) -> Look:
    """Green only for evidence about the request: the user's check, or a second solution."""
    number, results = judged.attempt, [*map(result_in_words, judged.results)]

    def of(*sources: str, passed: bool) -> list[CheckResult]:
        return [each for each in results if each.source in sources and each.passed == passed]

    if any(each.name == SCRIPT_RUNS and not each.passed for each in judged.results):
        words = translate("Thread", "Attempt {0} broke off with an error.")
        return Look("x", words.format(number), "bad")
    if of("user", passed=False):
        return Look("x", translate("Thread", "You refused attempt {0}.").format(number), "bad")
    if faults := of("built_in", passed=False):
        words = translate("Thread", "Attempt {0} fell short. {1}")
        return Look("x", words.format(number, _gist(faults[0])), "bad")
    if faults := of("user_check", passed=False):
        words = translate("Thread", "Attempt {0} did not pass your check “{1}”.")
        return Look("x", words.format(number, faults[0].name.rstrip(".")), "bad")
    if doubts := of("rule", "hint", "review", passed=False):
        words = translate("Thread", "Attempt {0} leaves a doubt. {1}")
        return Look("triangle-alert", words.format(number, _gist(doubts[0])), "warn")
    if of("user_check", passed=True):
        words = translate("Thread", "Attempt {0} passed your checks.")
        return Look("check", words.format(number), "good")
    if of("agreement", passed=True):
        words = translate("Thread", "Attempt {0} got the same result as an earlier one.")
        return Look("check", words.format(number), "good")
    if of("agreement", passed=False):
        words = translate("Thread", "Attempt {0} got a different result.")
        return Look("triangle-alert", f"{words.format(number)} {_gave(judged)}".strip(), "warn")
    words = translate("Thread", "Attempt {0} has a result.")
    if not quotes:
        return Look("circle-dot", words.format(number), "muted")
    return Look("circle-dot", f"{words.format(number)} {_gave(judged)}".strip(), "muted")


def _gave(judged: AttemptJudged) -> str:
    answer = judged.answer.strip()
    is_short = 0 < len(answer) <= _LONGEST_QUOTED_ANSWER and "\n" not in answer
    return translate("Thread", "It says “{0}”.").format(answer.rstrip(".")) if is_short else ""


def _gist(result: CheckResult) -> str:
    first = next(filter(str.strip, result.happened.splitlines()), result.name)
    return textwrap.shorten(first, _LONGEST_FINDING, placeholder=" …")


def coverage_sentence(coverage: Coverage) -> str:
    done, total = f"{coverage.done:,}", f"{coverage.total:,}"
    if coverage.of:
        words = translate("Thread", "Read {0} of {1} parts of {2}.")
        return words.format(done, total, coverage.of)
    words, rest = {
        "read": (
            translate("Thread", "Read {0} of {1} files."),
            translate("Thread", "Not read: {0}."),
        ),
        "saw": (
            translate("Thread", "Saw {0} of {1} files."),
            translate("Thread", "Hidden: {0}."),
        ),
        "moved": (
            translate("Thread", "Moved {0} of {1} files."),
            translate("Thread", "These stayed: {0}."),
        ),
        "edited": (
            translate("Thread", "Changed {0} of {1} files."),
            translate("Thread", "Not changed: {0}."),
        ),
    }[coverage.verb]
    left = listed(coverage.left, coverage.total - coverage.done, 3 * _MOST_NAMED)
    return " ".join([words.format(done, total), *([rest.format(left)] if coverage.left else [])])


def confidence_sentence(end: RunFinished, agreeing: int, is_chosen: bool) -> str:
    """`agreeing` counts the attempts that found the result of an earlier one."""
    if end.status == "verified":
        return ""  # the checks that it passed are listed
    confidence, unchecked = end.confidence, translate("Thread", "No check of yours confirms it.")
    if is_chosen:
        words = translate("Thread", "You chose this attempt.")
    elif confidence is None:
        words = translate("Thread", "Thrice cannot tell whether this is right.")
    elif confidence < _UNLIKELY:
        words = translate("Thread", "This is a guess, and may well be wrong.")
    elif confidence < NO_DOUBT or end.doubts:
        words = translate("Thread", "Thrice is not sure of this.")
    elif agreeing and confidence >= _LIKELY:
        words = translate("Thread", "Probably right: more than one attempt came to it.")
    else:
        words = translate("Thread", "Nothing speaks against it, but look it over.")
    return f"{words} {unchecked}"
