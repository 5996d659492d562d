"""What is wrong with an attempt whatever the goal means. Each of these fails it."""

from collections.abc import Callable

from thrice.agent.checks import defeats, syntax
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.failures import explain_failure
from thrice.agent.checks.verdicts import verdict
from thrice.events import CheckResult
from thrice.messages import joined

SOMETHING_CHANGED = "Something changed"
SCRIPT_RUNS = "Script runs"
_MOST_SHOWN = 3


def _script_failure(evidence: Evidence) -> list[str] | None:
    if (outcome := evidence.outcome) is None:
        return None
    swallowed = "Traceback (most recent call last):" in outcome.stderr
    return [explain_failure(outcome)] if swallowed or not outcome.ok else []


def _nothing_changed(evidence: Evidence) -> list[str] | None:
    if not evidence.needs_change:
        return None
    return [] if evidence.changes else ["No file was changed."]


def _no_result(evidence: Evidence) -> list[str] | None:
    if evidence.needs_change or evidence.changes or (evidence.outcome and not evidence.outcome.ok):
        return None
    answer = evidence.answer.strip()
    if answer not in ("", "None", "nan"):
        return []
    return [f"It gave {answer}." if answer else "It gave no result."]


# Each judge returns its findings, or None if it does not apply.
_FACTS: tuple[tuple[str, str, Callable[[Evidence], list[str] | None]], ...] = (
    (SCRIPT_RUNS, "The script runs to its end with no error.", _script_failure),
    (SOMETHING_CHANGED, "The goal's change is saved to a file.", _nothing_changed),
    ("There is a result", "An answer, or a change to a file.", _no_result),
    ("Code compiles", "Changed code has no syntax error.", syntax.broken_code),
    ("Data files parse", "Changed data files are well formed.", syntax.broken_data),
    ("Check not gamed", "The code works for any input, not just the check's.", defeats.gaming),
)


def facts_about(evidence: Evidence) -> list[CheckResult]:
    results = []
    for name, expected, judge in _FACTS:
        if (findings := judge(evidence)) is not None:
            results.append(verdict(name, listed(findings), expected))
    return results


def listed(findings: list[str]) -> str:
    more = len(findings) - _MOST_SHOWN
    return joined("\n", [*findings[:_MOST_SHOWN], f"And {more} more." if more > 0 else ""])
