"""Evidence about an attempt that needs no model: the user's checks and the built-in ones."""

from thrice.agent.checks.built_in import built_in_checks
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.promises import missing_input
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
from thrice.agent.checks.user.proposals import propose_checks
from thrice.agent.checks.user.running import UserChecks
from thrice.agent.goal.names import NamedPath, named_paths

__all__ = [
    "CHECK_FORMS",
    "Check",
    "CommandPasses",
    "Evidence",
    "FileContains",
    "FileExists",
    "FileLacks",
    "HasColumns",
    "HasRows",
    "LengthLimit",
    "NamedPath",
    "TotalMatches",
    "UserChecks",
    "built_in_checks",
    "load_check",
    "missing_input",
    "named_paths",
    "parse_check",
    "propose_checks",
]
