"""The commands that work on finished runs."""

from typing import Annotated

import typer

from thrice.cli.common import AsJson, opened, print_json, say
from thrice.cli.run import RunId
from thrice.cli.run_output import show_event

commands = typer.Typer(help="List, show and delete past runs.")


def apply(
    run_id: RunId,
    only: Annotated[list[str] | None, typer.Option(help="Just this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a run's changes in your folder."""
    with opened() as thrice:
        settled = thrice.apply(run_id, only)
        print_json(settled) if as_json else show_event(thrice, settled)


def reject(run_id: RunId, as_json: AsJson = False) -> None:
    """Turn a run's changes down."""
    with opened() as thrice:
        settled = thrice.reject(run_id)
        print_json(settled) if as_json else show_event(thrice, settled)


def undo(run_id: RunId, as_json: AsJson = False) -> None:
    """Put back the files that a run changed."""
    with opened() as thrice:
        settled = thrice.undo(run_id)
        print_json(settled) if as_json else show_event(thrice, settled)


@commands.callback(invoke_without_command=True)
def list_runs(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000)] = 20,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    with opened() as thrice:
        runs = thrice.runs(limit)
    if as_json:
        print_json(runs)
        return
    for run in runs:
        when = f"{run.started_at.astimezone():%Y-%m-%d %H:%M}"
        goal = " ".join(run.goal.split())[:70]
        say(f"{run.id}  {when}  {run.status or 'running':<10}  {run.changes:<8}  {goal}")
    if not runs:
        say("There are no runs yet.")


@commands.command()
def show(run_id: RunId, as_json: AsJson = False) -> None:
    """Replay a run's record."""
    with opened() as thrice:
        for event in thrice.events(run_id):
            print_json(event) if as_json else show_event(thrice, event)


@commands.command()
def delete(run_id: RunId, as_json: AsJson = False) -> None:
    """Erase a run's record and its undo data."""
    with opened() as thrice:
        thrice.delete_run(run_id)
    print_json({"deleted": run_id}) if as_json else say(f"Deleted run {run_id}.")
