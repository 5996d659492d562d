"""Signs that a result is wrong. They prove nothing, so they cost it rank but never fail a goal."""

from thrice.agent.approaches.base import Draft, implausible
from thrice.agent.checks import FileExists, propose_checks
from thrice.agent.checks.file_checks import problem_with
from thrice.agent.context.brief import Brief
from thrice.errors import InputError
from thrice.events import CheckResult
from thrice.workspace import Workspace


def suspicions_of(brief: Brief, draft: Draft, workspace: Workspace) -> tuple[CheckResult, ...]:
    signs = [*_unmet_wishes(brief, draft, workspace), *_mere_copies(brief, draft, workspace)]
    return draft.suspicions or (implausible(signs[0]) if signs else ())


def _unmet_wishes(brief: Brief, draft: Draft, workspace: Workspace) -> list[str]:
    """Quoted text, column names or a length that the goal seems to ask for."""
    problems = []
    for check in propose_checks(brief.goal, brief.shelf.files):
        is_about_a_file = getattr(check, "path", None) is not None
        if not isinstance(check, FileExists) and is_about_a_file == brief.route.wants_changes:
            problems.append(problem_with(check, workspace, brief.shelf.start, draft.answer))
    return [problem for problem in problems if problem]


def _mere_copies(brief: Brief, draft: Draft, workspace: Workspace) -> list[str]:
    """A script that fails to pick anything out of its input writes all of it."""
    if not draft.script or "copy" in draft.script or len(brief.route.named) != 1:
        return []
    (source,) = brief.route.named
    try:
        text = brief.shelf.text(source).split() if workspace.read(source) else None
    except InputError:
        return []
    return [
        f"{path} is only a copy of all of {source}."
        for path in brief.route.new
        if (workspace.read(path) or b"").decode(errors="replace").split() == text
    ]
