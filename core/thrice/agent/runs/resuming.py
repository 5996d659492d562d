"""Which of a resumed run's finished goals still stand, in the folder as it is now."""

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.history import History
from thrice.errors import Conflict, InputError
from thrice.events import GoalFinished
from thrice.messages import msg
from thrice.workspace import ChangeSet, ChangeStore
from thrice.workspace.comparing import listed


def take_up(run: RunContext, history: History) -> list[GoalFinished]:
    """Puts the changes of the finished goals into the copy, and returns those goals."""
    changed = run.steps.changed_files(run.workspace.opened)
    finished, changes = kept_of(run.services.store, history)
    used = {*changes.paths, *(source.path for goal in finished for source in goal.sources)}
    stale = [path for path in changed if path in used]
    if finished and not stale and not _laid(run, changes):
        stale = changes.paths
    if stale:
        run.recorder.tell_again()
        run.recorder.step(
            msg("{paths} changed meanwhile, so the goals start again", paths=listed({*stale}))
        )
        return []
    if changed:
        run.recorder.step(msg("{paths} changed meanwhile", paths=listed({*changed})))
    return finished


def kept_of(store: ChangeStore, history: History) -> tuple[list[GoalFinished], ChangeSet]:
    """The finished goals with their changes. A crash may have come between a goal's last event
    and the storing of its changes."""
    goals = list(history.finished)
    try:
        changes = store.load(goals[0].run_id) if goals else ChangeSet()
    except InputError:
        changes = ChangeSet()
    while goals and goals[-1].fingerprint not in (None, changes.fingerprint):
        goals.pop()
    return goals, changes if goals else ChangeSet()


def _laid(run: RunContext, changes: ChangeSet) -> bool:
    """They are told against the user's folder, so what the copy began with makes way."""
    workspace, start = run.workspace, run.workspace.snapshot()
    attached = run.request.attachments.keys() - set(changes.paths)
    workspace.restore(workspace.opened)
    try:
        workspace.lay(changes)
    except Conflict:
        workspace.restore(start)
        return False
    workspace.restore(start, attached)
    return True
