"""What can be said against a script once it has run."""

import re
from contextlib import suppress

from thrice.agent.approaches.base import implausible
from thrice.agent.approaches.loading import Inputs
from thrice.agent.approaches.oversights import by_day_not_month, not_grouped, rows_not_picked
from thrice.agent.checks.python_source import unused_names
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.endings import files_of_type
from thrice.documents import Table, is_table, parse_table
from thrice.errors import InputError
from thrice.events import CheckResult
from thrice.privacy import is_private
from thrice.workspace import Workspace

_NO_RESULT = re.compile(r"|None|nan|\[\]|Empty DataFrame.*|Series\(\[\].*|<.* at 0x.*", re.DOTALL)
_DESCENDS = re.compile(r"\b(?:walk|rglob)\(|\*\*")
# Only words can say that subfolders are not meant. They silence a sign and never raise one.
_NARROWS = re.compile(r"(?i)\b(?:not|only|except|without)\b|n['’]t\b|[不只仅]")


def misread_tables(inputs: Inputs, code: str) -> list[CheckResult]:
    return [
        verdict(
            "Tables are read as Thrice read them",
            f"It opens {path} again, which is not a plain table.",
            expected="The script uses the rows that are already loaded.",
        )
        for path in inputs.misread(code)
    ]


def edit_saved_elsewhere(brief: Brief, workspace: Workspace) -> list[CheckResult]:
    route = brief.route
    if route.kind != "edit" or route.new or not route.named:
        return []
    changes = workspace.changes(brief.folder.start)
    if not changes or any(change.kind != "added" for change in changes):
        return []
    return [verdict("The named file is edited", f"{route.named[0]} was not changed.")]


def judge_result(
    brief: Brief, workspace: Workspace, inputs: Inputs, code: str, answer: str
) -> list[CheckResult]:
    """For a script that ran to its end."""
    return [
        *([] if brief.route.wants_changes else [_prints_result(answer)]),
        *by_day_not_month(brief.goal, code, inputs.sheets),
        *not_grouped(brief.goal, _saved_tables(brief, workspace)),
    ]


def suspect_result(
    brief: Brief, inputs: Inputs, code: str, preamble: str, answer: str
) -> tuple[CheckResult, ...]:
    changing = brief.route.wants_changes
    if signs := rows_not_picked(brief.goal, code, inputs.sheets, changes_files=changing):
        return signs
    if missed := _missed_in_a_subfolder(brief, code):
        return implausible(f"It does not look into subfolders, where {missed} is.")
    if unused := unused_names(code) - unused_names(preamble) - {"text", "lines"}:
        return implausible(f"It works out {min(unused)} and never uses it.")
    return implausible("It gives 0, as a search that finds nothing would.") if answer == "0" else ()


def _missed_in_a_subfolder(brief: Brief, code: str) -> str:
    if not brief.pattern or _DESCENDS.search(code) or _NARROWS.search(brief.goal):
        return ""
    nested = (path for path in brief.folder.files if "/" in path and not is_private(path))
    return next((path for path in files_of_type(brief.goal, nested) if path not in code), "")


def _prints_result(answer: str) -> CheckResult:
    return CheckResult(
        name="The script prints a result",
        source="built_in",
        passed=not _NO_RESULT.fullmatch(answer),
        expected="A value that answers the question.",
        happened=f"It printed {answer[:200] or 'nothing'}.",
    )


def _saved_tables(brief: Brief, workspace: Workspace) -> list[Table]:
    tables = []
    for path in filter(is_table, brief.route.new):
        with suppress(InputError):  # other checks report a file that is missing or broken
            tables.append(parse_table(workspace.read(path) or b"", path))
    return tables
