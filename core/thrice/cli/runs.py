"""The commands that work on finished runs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.changes import parse_hunks
from thrice.cli.common import AsJson, opened, print_json, say
from thrice.cli.run import RunId
from thrice.cli.run_output import show_event
from thrice.errors import InputError

if TYPE_CHECKING:
    from thrice.journal import RunSummary

commands = typer.Typer(help="List, search, show, export and delete past runs.")


def apply(
    run_id: RunId,
    only: Annotated[list[str] | None, typer.Option(help="Just this file.")] = None,
    hunk: Annotated[
        list[str] | None, typer.Option(help="Just this hunk, as PATH:N. `thrice diff` lists them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a run's changes in your folder."""
    with opened() as thrice:
        settled = thrice.apply(run_id, only, parse_hunks(hunk))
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
    search: Annotated[
        str, typer.Option(help="Words from a goal, an answer, a folder or a changed file.")
    ] = "",
    pending: Annotated[
        bool, typer.Option("--pending", help="Only those with changes to decide.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    with opened() as thrice:
        runs = thrice.runs(limit, search, pending)
    if as_json:
        print_json(runs)
    else:
        show_runs(runs, filtered=bool(search) or pending)


def show_runs(runs: list["RunSummary"], filtered: bool) -> None:
    for run in runs:
        when = f"{run.started_at.astimezone():%Y-%m-%d %H:%M}"
        goal = " ".join(run.goal.split())[:70]
        say(f"{run.id}  {when}  {run.status or 'running':<10}  {run.changes:<10}  {goal}")
    if not runs:
        say("No run fits." if filtered else "There are no runs yet.")


@commands.command()
def show(run_id: RunId, as_json: AsJson = False) -> None:
    """Replay a run's record."""
    with opened() as thrice:
        for event in thrice.events(run_id):
            print_json(event) if as_json else show_event(thrice, event)


@commands.command()
def export(
    run_id: RunId,
    file: Annotated[
        Path | None, typer.Argument(help="A name that ends in .json gets JSON. Default: print it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a run's report in Markdown, or its whole record as JSON."""
    wants_json = as_json or (file is not None and file.suffix.lower() == ".json")
    with opened() as thrice:
        text = thrice.export_run(run_id, "json" if wants_json else "markdown")
    if file is None:
        print_json(json.loads(text)) if as_json else say(text.rstrip("\n"))
        return
    try:
        file.write_bytes(text.encode())
    except OSError as error:
        raise InputError(
            f"{file} cannot be written: {error.strerror}.", "Choose another file."
        ) from error
    print_json({"exported": run_id, "file": file}) if as_json else say(f"Wrote {file}.")


@commands.command()
def delete(run_id: RunId, as_json: AsJson = False) -> None:
    """Erase a run's record and its undo data."""
    with opened() as thrice:
        thrice.delete_run(run_id)
    print_json({"deleted": run_id}) if as_json else say(f"Deleted run {run_id}.")
