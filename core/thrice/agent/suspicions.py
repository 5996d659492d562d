"""Signs that a result is wrong. They prove nothing, so they cost it rank but never fail a goal."""

import re

from thrice.agent.approaches.base import Draft, implausible
from thrice.agent.checks import CommandPasses, FileContains, FileExists, propose_checks
from thrice.agent.checks.evidence import text_of
from thrice.agent.checks.user.file_checks import problem_with
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.errors import InputError
from thrice.events import CheckResult
from thrice.workspace import Workspace

DETAILS = "The goal's details are met"


def suspicions_of(brief: Brief, draft: Draft, workspace: Workspace) -> tuple[CheckResult, ...]:
    if copies := _mere_copies(brief, draft, workspace):
        return implausible(copies[0])
    return draft.suspicions or _unmet_details(brief, draft, workspace)


def _unmet_details(brief: Brief, draft: Draft, workspace: Workspace) -> tuple[CheckResult, ...]:
    """Quoted text, column names or a length that the goal seems to ask for."""
    for check in propose_checks(brief.goal, brief.folder.files):
        path = getattr(check, "path", None)
        # Text that the file has already is more likely quoted to be changed than to be kept.
        was_there = isinstance(check, FileContains) and _held(brief, check)
        if isinstance(check, FileExists | CommandPasses) or was_there:
            continue
        if bool(path) == brief.route.wants_changes and (
            problem := problem_with(check, workspace, brief.folder.start, draft.answer)
        ):
            return (verdict(DETAILS, f"{problem} Wanted: {check.describe()}"),)
    return ()


def _held(brief: Brief, check: FileContains) -> bool:
    return check.text in (text_of(brief.folder.content(check.path)) or "")


def _mere_copies(brief: Brief, draft: Draft, workspace: Workspace) -> list[str]:
    """A loop that fails to pick anything out of its input writes all of it."""
    if not re.search(r"\bfor\b.*\bin\b", draft.script) or len(brief.route.named) != 1:
        return []
    (source,) = brief.route.named
    try:
        text = _unspaced(brief.folder.text(source)) if workspace.read(source) else None
    except InputError:
        return []
    return [
        f"{path} is only a copy of all of {source}."
        for path in brief.route.new
        if _unspaced((workspace.read(path) or b"").decode(errors="replace")) == text
    ]


def _unspaced(text: str) -> str:
    return "".join(text.split())
