"""How far a plan is. It is read from its runs, so a crash or an undo cannot leave it wrong."""

from thrice.errors import InputError
from thrice.events import GoalFinished, GoalStarted, RunFinished
from thrice.journal import Journal, RunSummary
from thrice.plans.tree import Node, Plan, StepState

_UNDECIDED = ("pending", "conflict")


def bring_up_to_date(plan: Plan, journal: Journal) -> None:
    leaves = plan.root.leaves()
    for run_id in {leaf.run_id for leaf in leaves if leaf.run_id}:
        _follow(journal, run_id, [leaf for leaf in leaves if leaf.run_id == run_id])
    _sum_up(plan.root)


def _follow(journal: Journal, run_id: str, steps: list[Node]) -> None:
    try:
        run = journal.run(run_id)
    except InputError:  # deleted, or about to start
        for step in steps:
            step.state = "done" if step.state == "done" and not step.pending_run else "todo"
            step.pending_run = None
        return
    if not (events := journal.events_if_sound(run_id)):
        return  # the steps stay as they were last stored
    reached = max((e.goal for e in events if isinstance(e, GoalStarted)), default=1)
    ends = {e.goal: e for e in events if isinstance(e, GoalFinished)}
    last = next((e for e in reversed(events) if isinstance(e, RunFinished)), None)
    holder = _holder(journal, run)
    stands = holder.changes in ("none", "applied", *_UNDECIDED)
    for step in steps:
        end = ends.get(step.goal_number)
        step.state, step.answer, step.pending_run = "todo", "", None
        if end and end.status == "failed":
            step.state, step.answer = "failed", end.answer
        elif end and stands:
            step.state, step.answer = "done", end.answer
            step.pending_run = holder.id if holder.changes in _UNDECIDED else None
        elif not end and step.goal_number == reached and run.status is None:
            step.state = "running"
        elif not end and step.goal_number == reached and last and last.problem:
            step.answer = last.answer  # an outage is not the step's fault


def _holder(journal: Journal, run: RunSummary) -> RunSummary:
    """The run whose changes decide the fate of this one's: a later run may include them."""
    if run.changes not in ("superseded", *_UNDECIDED):
        return run
    rows = journal.database.query(
        "SELECT runs.id FROM runs JOIN events ON run_id = runs.id AND seq = 1"
        " WHERE started_at > ? AND changes != 'none' AND json_valid(body)"
        " AND json_extract(body, '$.request.builds_on') = ?"
        " AND json_extract(body, '$.request.replay') IS NULL ORDER BY started_at DESC",
        [run.started_at.isoformat(), run.id],
    )
    heirs = [_holder(journal, journal.run(row[0])) for row in rows]
    applied = [heir for heir in heirs if heir.changes == "applied"]
    return [*applied, *(heir for heir in heirs if heir.changes in _UNDECIDED), run][0]


def _sum_up(node: Node) -> StepState:
    if node.steps:
        states = {_sum_up(step) for step in node.steps}
        order: tuple[StepState, ...] = ("running", "failed", "todo", "done")
        node.reset(next(state for state in order if state in states))
    return node.state
