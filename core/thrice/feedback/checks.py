"""The user's word on the checks that a rule suggests."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import JsonValue

from thrice.agent.learning.rules import checks_of
from thrice.errors import InputError
from thrice.memory import Entry, Memory, Selection
from thrice.messages import msg


class OfferedCheck(NamedTuple):
    rule: Entry
    check: str  # in words


def offered_checks(memory: Memory) -> list[OfferedCheck]:
    """Those that are neither accepted nor declined, the newest first."""
    return [
        OfferedCheck(rule, check)
        for rule in memory.entries(Selection(None, ("active",), ("rule",)))
        for check, accepted in checks_of(rule).items()
        if accepted is None
    ]


def decide_checks(
    memory: Memory, rule_id: str, accept: bool, only: Iterable[str] | None = None
) -> Entry:
    rule = memory.require(rule_id)
    checks = checks_of(rule)
    chosen = list(checks if only is None else only)
    if unknown := [check for check in chosen if check not in checks]:
        raise InputError(
            msg("Rule {rule_id} has no check {name!r}.", rule_id=rule_id, name=unknown[0]),
            msg("`thrice memory checks` lists them."),
        )
    answers = checks | dict.fromkeys(chosen, accept)
    decided: dict[str, JsonValue] = {k: v for k, v in answers.items() if v is not None}
    return memory.set_details(rule.id, {"checks": decided})
