"""The checks that need no set-up. Their names are the rows of the critique grid.

A false alarm costs a slow model a whole attempt, so each check stays silent when in doubt.
"""

from collections.abc import Callable

from thrice.agent.checks import defeats, figures, placeholders, promises, scope, syntax, wiping
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.failures import explain_failure
from thrice.agent.checks.verdicts import verdict
from thrice.events import CheckResult

# A judge returns its findings, or None if it does not apply.
_Judge = Callable[[Evidence], list[str] | None]
_MOST_SHOWN = 3
SOMETHING_CHANGED = "Something changed"


def _script_failure(evidence: Evidence) -> list[str] | None:
    outcome = evidence.outcome
    if outcome is None:
        return None
    swallowed = "Traceback (most recent call last):" in outcome.stderr
    return [explain_failure(outcome)] if swallowed or not outcome.ok else []


def _nothing_changed(evidence: Evidence) -> list[str] | None:
    if not evidence.wants_changes:
        return None
    return [] if evidence.changes else ["No file was changed."]


_CHECKS: tuple[tuple[str, str, _Judge], ...] = (
    ("Script runs", "The script runs to its end with no error.", _script_failure),
    (SOMETHING_CHANGED, "The goal's change is saved to a file.", _nothing_changed),
    ("Inputs are real", "An input that is missing is not made up.", promises.invented_inputs),
    ("Promised files exist", "Each new file in the goal is written.", promises.broken_promises),
    ("Code compiles", "Changed code has no syntax error.", syntax.broken_code),
    ("Data files parse", "Changed data files are well formed.", syntax.broken_data),
    ("Nothing else changed", "Only what the goal asks for changes.", scope.needless_changes),
    ("Rest of the file kept", "An edit keeps the rest of the file.", wiping.wiped_files),
    ("No placeholders", "The work is complete, with nothing to fill in.", placeholders.left_over),
    ("Check not gamed", "The code works for any input, not just the check's.", defeats.gaming),
    ("Answer is supported", "Figures and quotations come from a source.", figures.unsupported),
)


def built_in_checks(evidence: Evidence) -> list[CheckResult]:
    """The results of those checks that apply to this attempt."""
    results = []
    for name, expected, judge in _CHECKS:
        if (findings := judge(evidence)) is None:
            continue
        shown = findings[:_MOST_SHOWN]
        if more := len(findings) - len(shown):
            shown.append(f"And {more} more.")
        results.append(verdict(name, "\n".join(shown), expected))
    return results
