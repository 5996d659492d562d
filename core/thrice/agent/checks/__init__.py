"""Evidence about an attempt that needs no model: the user's checks, facts and hints."""

from thrice.agent.checks.user.checker import UserChecks
from thrice.agent.checks.user.forms import CHECK_FORMS, load_check, parse_check
from thrice.agent.checks.user.kinds import (
    Check,
    CommandPasses,
    FileContains,
    FileExists,
    FileLacks,
    HasColumns,
    HasRows,
    LengthLimit,
    TotalMatches,
)
from thrice.agent.checks.user.suggested import propose_checks

__all__ = [
    "CHECK_FORMS",
    "Check",
    "CommandPasses",
    "FileContains",
    "FileExists",
    "FileLacks",
    "HasColumns",
    "HasRows",
    "LengthLimit",
    "TotalMatches",
    "UserChecks",
    "load_check",
    "parse_check",
    "propose_checks",
]
