"""The grid's cells for what Thrice judges by itself."""

from thrice.events import CheckResult


def verdict(name: str, problem: str, expected: str = "") -> CheckResult:
    """It passes if there is no problem to tell of."""
    return CheckResult(
        name=name, source="built_in", passed=not problem, expected=expected, happened=problem
    )


def hint(name: str, problem: str) -> CheckResult:
    return CheckResult(name=name, source="hint", passed=False, happened=problem)
