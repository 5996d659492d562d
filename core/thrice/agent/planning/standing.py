"""How far a plan is. It is read from its runs, so a crash or an undo cannot leave it wrong."""

from thrice.agent.planning.tree import Node, Plan, StepState
from thrice.errors import InputError
from thrice.events import GoalFinished, GoalStarted, RunFinished
from thrice.journal import Journal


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
            step.state = "done" if step.state == "done" and not step.unapplied else "todo"
            step.unapplied = False
        return
    events = journal.events(run_id)
    reached = max((e.goal for e in events if isinstance(e, GoalStarted)), default=1)
    ends = {e.goal: e for e in events if isinstance(e, GoalFinished)}
    last = next((e for e in reversed(events) if isinstance(e, RunFinished)), None)
    # A killed run's copy is gone, and with it whatever its finished goals did.
    lost = run.changes in ("rejected", "undone") or (
        run.status == "stopped" and run.changes == "none" and not (last and last.seconds)
    )
    for step in steps:
        end = ends.get(step.goal_number)
        step.state, step.answer = "todo", ""
        if end and end.status == "failed":
            step.state, step.answer = "failed", end.answer
        elif end and not lost:
            step.state, step.answer = "done", end.answer
        elif not end and step.goal_number == reached and run.status is None:
            step.state = "running"
        elif not end and step.goal_number == reached and last and last.problem:
            step.answer = last.answer  # an outage is not the step's fault
        step.unapplied = step.state == "done" and run.changes in ("pending", "conflict")


def _sum_up(node: Node) -> StepState:
    if node.steps:
        states = {_sum_up(step) for step in node.steps}
        order: tuple[StepState, ...] = ("running", "failed", "todo", "done")
        node.reset(next(state for state in order if state in states))
        node.unapplied = any(step.unapplied for step in node.steps)
    return node.state
