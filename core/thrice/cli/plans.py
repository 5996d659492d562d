"""The commands that make, edit and run plans."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import AsJson, ModelName, opened, print_json, progress_bar, report, say
from thrice.cli.declaring import listing, with_groups
from thrice.cli.run import Goal, Yes
from thrice.cli.run_options import Care, NoMemory, Steering, TaskNamespace
from thrice.cli.run_output import exit_code
from thrice.cli.run_progress import show_run
from thrice.files import write_export
from thrice.thinking.deducing import CALLS, DEPTH

if TYPE_CHECKING:
    from thrice.agent.execution.request import RunOptions
    from thrice.plans.tree import Plan

commands = typer.Typer(help="List, edit, run and export plans.")

PlanId = Annotated[str, typer.Argument(help="As `thrice plans` lists it.")]
Step = Annotated[str, typer.Argument(help="Its number, such as 2.1, or its id.")]
AnyStep = Annotated[str | None, typer.Argument(help="Such as 2.1. Default: the whole plan.")]
Text = Annotated[str, typer.Argument(help="What is to be done, in quotes.")]
Under = Annotated[str | None, typer.Option(help="The step that it is to be a part of.")]

_MARKS = {"todo": "·", "running": "…", "done": "✓", "failed": "✗"}
_STYLES = {"done": "green", "failed": "red"}


def plan(
    goal: Goal,
    folder: Annotated[Path | None, typer.Option(help="The folder that it is about.")] = None,
    depth: Annotated[int, typer.Option(help="Levels of steps, at most.")] = DEPTH,
    calls: Annotated[
        int, typer.Option(help="Lists of steps to ask the model for, at most.")
    ] = CALLS,
    empty: Annotated[bool, typer.Option("--empty", help="No steps: you add them.")] = False,
    no_memory: NoMemory = False,
    model: ModelName = None,
    namespace: TaskNamespace = None,
    as_json: AsJson = False,
) -> None:
    """Break a large goal down into a tree of steps, and store it. Nothing is run."""
    with opened(model, namespace) as thrice, progress_bar() as on_progress:
        if empty:
            made = thrice.plans.new(goal, folder)
        else:
            made = thrice.plans.make(
                goal, folder, depth, calls=calls, memory=not no_memory, on_progress=on_progress
            )
    _show(made, as_json)


@listing(commands)
def list_plans(
    folder: Annotated[Path | None, typer.Option(help="Only this folder's.")] = None,
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many.")] = 50,
) -> None:
    """List the plans, the newest first."""
    with opened() as thrice:
        plans = thrice.plans.list(folder, limit)
    if as_json:
        print_json(plans)
        return
    for each in plans:
        states = [leaf.state for leaf in each.root.leaves()]
        when, done = each.created_at.astimezone(), f"{states.count('done')}/{len(states)}"
        say(f"{each.id}  {when:%Y-%m-%d %H:%M}  {done:>5}  {' '.join(each.goal.split())[:70]}")
    if not plans:
        say("There are no plans yet.")
    elif len(plans) == limit:
        say("There may be older ones. Raise --limit to see them.", aside=True)


@commands.command()
def show(plan_id: PlanId, as_json: AsJson = False) -> None:
    """Show the steps, and how far they are."""
    with opened() as thrice:
        _show(thrice.plans.get(plan_id), as_json)


@commands.command()
def expand(
    plan_id: PlanId, step: AnyStep = None, model: ModelName = None, as_json: AsJson = False
) -> None:
    """Break a step down further."""
    with opened(model) as thrice:
        _show(thrice.plans.expand(plan_id, step), as_json)


@commands.command()
@with_groups
def run(
    plan_id: PlanId,
    step: AnyStep = None,
    folder: Annotated[
        Path | None, typer.Option(help="Default: the plan's, or else the current one.")
    ] = None,
    check: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="A command that must pass in the end.")
    ] = None,
    yes: Yes = False,
    *,
    care: Care,
    steering: Steering,
) -> None:
    """Run the open steps in order. They work on a copy that holds the earlier steps' changes."""
    options: RunOptions = {**care.options, **steering.options, "check": check, "yes": yes}
    options["namespace"] = care.namespace
    with opened(steering.model) as thrice:
        place = folder or thrice.plans.get(plan_id).folder or Path.cwd()
        started = thrice.plans.run(plan_id, step, place, approve=steering.approve, **options)
        finished = show_run(thrice, started, steering.as_json)
        if not steering.as_json:
            _offer_what_is_next(thrice.plans.get(plan_id))
    raise typer.Exit(exit_code(finished))


@commands.command()
def replan(
    plan_id: PlanId,
    advice: Annotated[str, typer.Argument(help="What to do otherwise.")] = "",
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Keep the steps that are done, and plan the rest anew."""
    with opened(model) as thrice:
        _show(thrice.plans.replan(plan_id, advice), as_json)


@commands.command()
def add(
    plan_id: PlanId,
    text: Text,
    under: Under = None,
    at: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Its place. Default: the last.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add a step."""
    with opened() as thrice:
        _show(thrice.plans.add(plan_id, text, under, at and at - 1), as_json)


@commands.command()
def edit(plan_id: PlanId, step: Step, text: Text, as_json: AsJson = False) -> None:
    """Reword a step."""
    with opened() as thrice:
        _show(thrice.plans.edit(plan_id, step, text), as_json)


@commands.command()
def move(
    plan_id: PlanId,
    step: Step,
    place: Annotated[int, typer.Argument(min=1, help="1 is the first.")],
    under: Under = None,
    as_json: AsJson = False,
) -> None:
    """Give a step another place."""
    with opened() as thrice:
        _show(thrice.plans.move(plan_id, step, place - 1, under), as_json)


@commands.command()
def remove(plan_id: PlanId, step: Step, as_json: AsJson = False) -> None:
    """Remove a step, with its parts."""
    with opened() as thrice:
        _show(thrice.plans.remove(plan_id, step), as_json)


@commands.command()
def tick(
    plan_id: PlanId,
    step: Step,
    undo: Annotated[bool, typer.Option("--undo", help="Open it again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Mark a step as done, so that it is not run."""
    with opened() as thrice:
        _show(thrice.plans.tick(plan_id, step, not undo), as_json)


@commands.command()
def export(
    plan_id: PlanId,
    file: Annotated[Path | None, typer.Argument(help="Default: standard output.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a plan as Markdown."""
    with opened() as thrice:
        markdown = thrice.plans.markdown(plan_id)
    if file:
        write_export(file, markdown.encode(), 0o644)
    words = f"Wrote {file}." if file else markdown.rstrip("\n")
    report({"markdown": markdown, "file": file}, words, as_json)


@commands.command()
def delete(plan_id: PlanId, as_json: AsJson = False) -> None:
    """Erase a plan. Its runs stay."""
    with opened() as thrice:
        thrice.plans.delete(plan_id)
    report({"deleted": plan_id}, f"Deleted plan {plan_id}.", as_json)


def _show(plan: "Plan", as_json: bool) -> None:
    if as_json:
        print_json(plan)
        return
    say(plan.goal, "bold")
    for number, node in plan.root.walk():
        indent = "  " * (number.count(".") + 1)
        say(f"{indent}{_MARKS[node.state]} {number} {node.text}", _STYLES.get(node.state))
        if node.state == "failed" and node.answer:
            say(f"{indent}  {' '.join(node.answer.split())}", "dim")
    say(f"\nPlan {plan.id}", aside=True)
    for run_id in sorted({leaf.pending_run or "" for leaf in plan.root.leaves()} - {""}):
        say(f"Changes are waiting: thrice apply {run_id}", aside=True)
    _offer_what_is_next(plan)


def _offer_what_is_next(plan: "Plan") -> None:
    if plan.failed_step:
        say(f"For a new plan for the rest: thrice plans replan {plan.id}", aside=True)
    elif plan.root.state == "todo":
        say(f"To run the open steps: thrice plans run {plan.id}", aside=True)
