"""Corrections, ratings and saved jobs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

import typer

from thrice.cli import schedules
from thrice.cli.common import AsJson, opened, report, say
from thrice.cli.declaring import listing, with_groups
from thrice.cli.run import RunId, Yes
from thrice.cli.run_options import Steering
from thrice.cli.run_progress import attendance, follow

if TYPE_CHECKING:
    from thrice.agent.execution.request import RunOptions
    from thrice.agent.learning.solutions.job import Job
    from thrice.app import Thrice
    from thrice.feedback.teacher import Correction

commands = typer.Typer()
jobs = typer.Typer(help="Saved jobs: run a task's script again on other files.")
jobs.add_typer(schedules.commands)
commands.add_typer(jobs, name="jobs")

Name = Annotated[str, typer.Argument(help="The job's name.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace a job of that name.")]


@commands.command()
@with_groups
def correct(
    run_id: RunId,
    text: Annotated[str, typer.Argument(help="What should be different.")],
    scope: Annotated[
        Literal["project", "everywhere", "once"], typer.Option(help="Where the rule holds.")
    ] = "project",
    namespace: Annotated[str | None, typer.Option(help="Default: the run's.")] = None,
    accept_checks: Annotated[
        bool, typer.Option("--accept-checks", help="Accept the checks that its words suggest.")
    ] = False,
    yes: Yes = False,
    *,
    steering: Steering,
) -> None:
    """Do a run's task again with a correction, and keep it as a rule."""
    options = steering.options
    options["yes"] = yes
    with opened(steering.model) as thrice:
        made = thrice.correct(
            run_id,
            text,
            scope,
            namespace=namespace,
            approve=steering.approve,
            accept_checks=accept_checks,
            **options,
        )
        ask_about(thrice, made, attendance(steering.as_json)["attended"])
        follow(thrice, made.run, steering.as_json)


def ask_about(thrice: "Thrice", made: "Correction", attended: bool) -> None:
    """With nobody to ask, it tells the commands that settle each question."""
    from thrice.agent.learning.rules import checks_of

    if (rule := made.rule) is None:
        return
    say(f"Kept as rule {rule.id}.", "dim", aside=True)
    for conflict in made.conflicts:
        say(f"An earlier rule says: {conflict.older.text}", aside=True)
        if attended:
            replaces = typer.confirm("Does the new one replace it?", err=True)
            thrice.memory.resolve(conflict.id, "newer" if replaces else "both")
        else:
            command = f"thrice memory resolve {conflict.id} newer|older|both"
            say(f"Both are in use until you choose: {command}", "dim", aside=True)
    for check, accepted in checks_of(rule).items():
        say(f"{'Check' if accepted else 'Suggested check'}: {check}", aside=True)
        if accepted is None and attended:
            accept = typer.confirm("Check it from now on?", err=True)
            thrice.decide_checks(rule.id, accept, [check])
        elif not accepted:
            say(f"To accept it: thrice memory checks {rule.id} --accept", "dim", aside=True)


@commands.command()
def rate(
    run_id: RunId,
    thumb: Annotated[Literal["up", "down"], typer.Argument(help="Good or bad.")],
    answer: Annotated[
        str | None, typer.Option(help="The right answer, or the draft in your own words.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a run's result was good."""
    with opened() as thrice:
        given = thrice.rate(run_id, thumb == "up", answer)
    is_a_check = given.answer and not given.memory_id
    report(given, "Noted. `thrice practice` works on it." if is_a_check else "Noted.", as_json)


@listing(jobs)
def list_jobs(as_json: AsJson = False) -> None:
    """List the saved jobs."""
    with opened() as thrice:
        saved = thrice.jobs.list()
    lines = [f"{job.name}  {' '.join(job.goal.split())}" for job in saved]
    none = "There are no jobs. Save one with: thrice jobs save RUN_ID NAME"
    report([_fields(job) for job in saved], "\n".join(lines) or none, as_json)


@jobs.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Show a job's goal, files, checks and script."""
    with opened() as thrice:
        job = thrice.jobs.get(name)
    report(_fields(job), f"{_summary(job)}\n\n{job.script}", as_json)


@jobs.command()
def save(run_id: RunId, name: Name, replace: Replace = False, as_json: AsJson = False) -> None:
    """Keep a run's goal, script and checks."""
    with opened() as thrice:
        job = thrice.jobs.save(run_id, name, replace)
    report(_fields(job), _summary(job), as_json)


@jobs.command()
@with_groups
def run(
    name: Name,
    inputs: Annotated[
        list[Path] | None, typer.Argument(help="In place of the job's own, in their order.")
    ] = None,
    folder: Annotated[Path | None, typer.Option(help="Default: the job's.")] = None,
    outputs: Annotated[list[str] | None, typer.Option("--output", help="A result's name.")] = None,
    done_when: Annotated[list[str] | None, typer.Option(help="A further check.")] = None,
    namespace: Annotated[str | None, typer.Option(help="Default: the folder's.")] = None,
    yes: Yes = False,
    *,
    steering: Steering,
) -> None:
    """Run a job. The model is asked only if a check fails."""
    options: RunOptions = {"yes": yes, "done_when": done_when or ()}
    options |= cast("RunOptions", steering.options)
    # A name is tried where the user stands first, as the shell would complete it there.
    files = [file.absolute() if file.exists() else file for file in inputs or ()]
    with opened(steering.model, namespace) as thrice:
        place = folder or thrice.jobs.get(name).folder or Path.cwd()
        started = thrice.jobs.run(
            name, files, place, outputs=outputs or (), approve=steering.approve, **options
        )
        follow(thrice, started, steering.as_json)


@jobs.command()
def delete(name: Name, as_json: AsJson = False) -> None:
    """Erase a job."""
    with opened() as thrice:
        thrice.jobs.delete(name)
    report({"deleted": name}, f"Deleted {name}.", as_json)


@jobs.command()
def export(
    name: Name,
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    as_json: AsJson = False,
) -> None:
    """Write a job to a file."""
    with opened() as thrice:
        thrice.jobs.export(name, file)
    report({"file": str(file)}, f"Wrote {file}.", as_json)


@jobs.command("import")
def load(
    file: Annotated[Path, typer.Argument(help="A file that `export` wrote.")],
    name: Annotated[str | None, typer.Option(help="Default: the one in the file.")] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Read a job that was exported."""
    with opened() as thrice:
        job = thrice.jobs.load(file, name, replace)
    report(_fields(job), f"{_summary(job)}\n\n{job.script}", as_json)


def _fields(job: "Job") -> dict[str, object]:
    names = ("name", "goal", "inputs", "outputs", "checks", "notes", "script", "folder")
    return {name: getattr(job, name) for name in (*names, "created_at", "from_run")}


def _summary(job: "Job") -> str:
    lines = [f"{job.name}: {job.goal}", f"Reads: {', '.join(job.inputs)}"]
    lines += [f"Writes: {output}" for output in job.outputs]
    lines += [f"Done when: {check.describe()}" for check in job.checks]
    return "\n".join([*lines, *job.notes])
