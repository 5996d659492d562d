"""What is wrong with an attempt whatever the goal means. Each of these fails it."""

from collections.abc import Callable

from thrice.agent.checks import defeats, syntax
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.failures import explain_failure
from thrice.agent.checks.verdicts import verdict
from thrice.events import CheckResult
from thrice.messages import joined, msg

SOMETHING_CHANGED = msg("Something changed")
SCRIPT_RUNS = msg("Script runs")
_MOST_SHOWN = 3


def _script_failure(evidence: Evidence) -> list[str] | None:
    if (outcome := evidence.outcome) is None:
        return None
    swallowed = "Traceback (most recent call last):" in outcome.stderr
    return [explain_failure(outcome)] if swallowed or not outcome.ok else []


def _nothing_changed(evidence: Evidence) -> list[str] | None:
    if not evidence.needs_change:
        return None
    return [] if evidence.changes else [msg("No file was changed.")]


def _no_result(evidence: Evidence) -> list[str] | None:
    if evidence.needs_change or evidence.changes or (evidence.outcome and not evidence.outcome.ok):
        return None
    answer = evidence.answer.strip()
    if answer not in ("", "None", "nan"):
        return []
    return [msg("It gave {answer}.", answer=answer) if answer else msg("It gave no result.")]


# Each judge returns its findings, or None if it does not apply.
_FACTS: tuple[tuple[str, str, Callable[[Evidence], list[str] | None]], ...] = (
    (SCRIPT_RUNS, msg("The script runs to its end with no error."), _script_failure),
    (SOMETHING_CHANGED, msg("The goal's change is saved to a file."), _nothing_changed),
    (msg("There is a result"), msg("An answer, or a change to a file."), _no_result),
    (msg("Code compiles"), msg("Changed code has no syntax error."), syntax.broken_code),
    (msg("Data files parse"), msg("Changed data files are well formed."), syntax.broken_data),
    (
        msg("Check not gamed"),
        msg("The code works for any input, not just the check's."),
        defeats.gaming,
    ),
)


def facts_about(evidence: Evidence) -> list[CheckResult]:
    results = []
    for name, expected, judge in _FACTS:
        if (findings := judge(evidence)) is not None:
            results.append(verdict(name, listed(findings), expected))
    return results


def listed(findings: list[str]) -> str:
    more = len(findings) - _MOST_SHOWN
    return joined(
        "\n", [*findings[:_MOST_SHOWN], msg("And {more} more.", more=more) if more > 0 else ""]
    )
