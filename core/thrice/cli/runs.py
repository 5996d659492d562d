"""The commands that work on finished runs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.changes import parse_hunks
from thrice.cli.common import AsJson, confirm, opened, print_json, report, say
from thrice.cli.declaring import listing
from thrice.cli.run import RunId
from thrice.cli.run_options import Steering
from thrice.cli.run_output import show_event
from thrice.cli.run_progress import follow
from thrice.errors import ChangedInput, ReadOnlyFile
from thrice.files import write_export

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice.events import Event
    from thrice.journal import RunSummary

commands = typer.Typer(help="List, search, show, export and delete past runs.")

Only = Annotated[
    list[str] | None, typer.Option(metavar="PATH", help="Just this file or folder. Repeatable.")
]


def apply(
    run_id: RunId,
    only: Only = None,
    hunk: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE:N", help="Just this hunk, as `thrice diff` names it. Repeatable."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Though an input has changed or a file is read-only.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make a run's changes in your folder."""
    with opened() as thrice:
        hunks = parse_hunks(hunk)
        try:
            _tell(thrice, thrice.apply(run_id, only, hunks, force=force), as_json)
        except ReadOnlyFile as error:
            if as_json or not confirm(error.cause):
                raise
            _tell(thrice, thrice.apply(run_id, only, hunks, force=True), as_json)
        except ChangedInput as error:
            if as_json or not confirm(f"{error.cause} Thrice can run the task again."):
                remedy = f"Use `thrice run-again {run_id}`, or apply the old result with --force."
                raise ChangedInput(error.cause, remedy) from error
            steering = Steering()
            follow(thrice, thrice.run_again(run_id, steering.approve, **steering.options), False)


def reject(run_id: RunId, as_json: AsJson = False) -> None:
    """Turn a run's changes down."""
    with opened() as thrice:
        _tell(thrice, thrice.reject(run_id), as_json)


def undo(run_id: RunId, only: Only = None, as_json: AsJson = False) -> None:
    """Put back the files that a run changed."""
    with opened() as thrice:
        _tell(thrice, thrice.undo(run_id, only), as_json)


@listing(commands)
def list_runs(
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="At most N.")] = 20,
    search: Annotated[
        str, typer.Option(help="Words from a goal, an answer, a folder or a changed file.")
    ] = "",
    pending: Annotated[
        bool, typer.Option("--pending", help="Only those with changes to decide.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the runs, the newest first."""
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
            _tell(thrice, event, as_json)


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
    write_export(file, text.encode())
    report({"exported": run_id, "file": file}, f"Wrote {file}.", as_json)


@commands.command()
def delete(run_id: RunId, as_json: AsJson = False) -> None:
    """Erase a run's record and its undo data."""
    with opened() as thrice:
        thrice.delete_run(run_id)
    report({"deleted": run_id}, f"Deleted run {run_id}.", as_json)


def _tell(thrice: "Thrice", event: "Event", as_json: bool) -> None:
    if as_json:
        print_json(event)
    else:
        show_event(thrice, event)
