"""What the model is told beside a goal: the folder's files, and how far the plan has got."""

from collections.abc import Sequence
from pathlib import Path
from stat import S_ISDIR

from thrice.agent.runs.recaps import recap
from thrice.matching import best_first
from thrice.plans.tree import Node, Plan
from thrice.privacy import Privacy
from thrice.stopping import StopSignal
from thrice.text import cut_middle
from thrice.thinking.mind import one_line
from thrice.thinking.prompts import wording
from thrice.workspace.survey import existing_folder, survey

_MOST_FILES = 10
_MOST_RANKED = 5000
_STEP_TOKENS = 40


def files_for(goal: str, folder: str | None, stop: StopSignal) -> str:
    """The files that the goal seems to be about, and then those nearest to the top."""
    if folder is None:
        return ""
    real = existing_folder(Path(folder), writable=False)
    found, privacy = survey(real, [], True, stop).copied, Privacy(real)
    shown = (path for path, status in found.items() if not S_ISDIR(status.st_mode))
    paths = sorted(
        (path for path in shown if not privacy.leaves_out(path)),
        key=lambda path: (path.count("/"), path),
    )[:_MOST_RANKED]
    best = [paths[index] for index in best_first(goal, paths)]
    names = [*dict.fromkeys([*best, *paths])][:_MOST_FILES]
    return wording("files", names=", ".join(map(one_line, names))) if names else ""


def what_happened(done: Sequence[Node], failed: Node | None) -> list[str]:
    lines = [wording("done", step=_brief(step.text)) for step in done[-6:]]
    if failed:
        lines.append(wording("failed", step=_brief(failed.text), why=_brief(failed.answer)))
    return lines


def before_the_run(plan: Plan, done: Sequence[Node]) -> str:
    """A step such as "Choose three dishes" means little without the goal that it serves."""
    results = [recap(step.text, step.answer) for step in done if step.answer]
    return "\n".join([wording("serves", goal=_brief(plan.goal)), *results[-2:]])


def _brief(text: str) -> str:
    return one_line(cut_middle(text, _STEP_TOKENS))
