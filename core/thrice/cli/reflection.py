"""Reflection, trials and progress."""

from typing import TYPE_CHECKING, Annotated, cast

import typer

from thrice.cli import reflection_output as output
from thrice.cli.common import AsJson, ModelName, opened, print_json, progress_bar, report, say
from thrice.cli.run import RunId
from thrice.errors import Stopped

if TYPE_CHECKING:
    from thrice.reflection.records import TrialKind

commands = typer.Typer()
reflecting = typer.Typer(help="Draw lessons from past runs, and tidy the memory.")
trying = typer.Typer(help="Replay stored tasks in pairs, to see what helps.")
commands.add_typer(reflecting, name="reflect")
commands.add_typer(trying, name="trial")

Number = Annotated[int, typer.Argument(min=1, max=2**53, help="As the list shows it.")]
Limit = Annotated[int, typer.Option(min=1, max=500, help="At most this many.")]
Within = Annotated[str | None, typer.Option("--namespace", help="Only its tasks. Default: all.")]


@reflecting.callback(invoke_without_command=True)
def reflect(
    context: typer.Context,
    if_due: Annotated[bool, typer.Option("--if-due", help="Only if a trigger is met.")] = False,
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    with opened(model) as thrice:
        if not (trigger := thrice.reflection.due() if if_due else "request"):
            report(None, "No reflection is due.", as_json)
            return
        with progress_bar() as show:
            done = thrice.reflection.reflect(on_progress=show, trigger=trigger)
        print_json(done) if as_json else output.say_pass(thrice, done)
    if done.exit_code:
        raise typer.Exit(done.exit_code)


@reflecting.command()
def log(limit: Limit = 20, as_json: AsJson = False) -> None:
    """List the passes, the newest first."""
    with opened() as thrice:
        passes = thrice.reflection.passes(limit)
        if as_json:
            print_json(passes)
            return
        for each in passes:
            output.say_pass(thrice, each)
    if not passes:
        say("Thrice has not reflected yet.")


@reflecting.command()
def undo(number: Number, as_json: AsJson = False) -> None:
    """Take back what a pass changed."""
    with opened() as thrice:
        undone = thrice.reflection.undo(number)
    report(undone, f"Undid pass {number}.", as_json)


@reflecting.command()
def proposals(as_json: AsJson = False) -> None:
    """List the changes that wait for your word."""
    with opened() as thrice:
        waiting = thrice.reflection.proposals()
    print_json(waiting) if as_json else output.say_proposals(waiting)


@reflecting.command()
def accept(
    number: Number,
    text: Annotated[str | None, typer.Option(help="Your own wording of the rule.")] = None,
    as_json: AsJson = False,
) -> None:
    """Carry a proposal out."""
    with opened() as thrice:
        accepted = thrice.reflection.accept(number, text)
    report(accepted, f"Accepted proposal {number}.", as_json)


@reflecting.command()
def dismiss(number: Number, as_json: AsJson = False) -> None:
    """Turn a proposal down."""
    with opened() as thrice:
        dismissed = thrice.reflection.dismiss(number)
    report(dismissed, f"Dismissed proposal {number}.", as_json)


@reflecting.command()
def learn(
    entry_ids: Annotated[list[str], typer.Argument(help="Two memories or more.")],
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Propose the rule that some memories follow."""
    with opened(model) as thrice:
        proposal = thrice.reflection.learn_rule(entry_ids)
    print_json(proposal) if as_json else output.say_proposals([proposal])


@reflecting.command()
def retest(
    entry_id: Annotated[str, typer.Argument(help="The lesson's id.")],
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Replay tasks with and without one lesson, and put it back in use if it helps."""
    with opened(model) as thrice:
        with progress_bar() as show:
            result = thrice.reflection.retest(entry_id, on_progress=show)
        print_json(result) if as_json else output.say_trial(result)
        if not as_json and (entry := thrice.memory.get(entry_id)):
            say(f"Its state is {entry.state}.")


@reflecting.command()
def decisions(as_json: AsJson = False) -> None:
    """Show what each kind of critique and reflection costs and gains."""
    with opened() as thrice:
        decided = thrice.reflection.decisions()
    print_json(decided) if as_json else output.say_decisions(decided)


@trying.callback(invoke_without_command=True)
def trial(
    context: typer.Context,
    kind: Annotated[
        str | None, typer.Option(help="memory (the default), critique, lesson or models.")
    ] = None,
    lesson: Annotated[str | None, typer.Option(help="The memory to put in and out.")] = None,
    against: Annotated[str | None, typer.Option(help="A second model.")] = None,
    limit: Limit = 12,
    model: ModelName = None,
    namespace: Within = None,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    chosen = cast("TrialKind", kind or ("lesson" if lesson else "models" if against else "memory"))
    with opened(model) as thrice, progress_bar() as show:
        result = thrice.trials.run(
            chosen,
            lesson=lesson,
            other_model=against,
            namespace=namespace,
            limit=limit,
            on_progress=show,
        )
    print_json(result) if as_json else output.say_trial(result)
    if not result.complete:
        raise typer.Exit(Stopped.exit_code)


@trying.command("log")
def trial_log(limit: Limit = 20, as_json: AsJson = False) -> None:
    """List past trials, the newest first."""
    with opened() as thrice:
        reports = thrice.trials.reports(limit)
    if as_json:
        print_json(reports)
        return
    for result in reports:
        say(f"{result.at.astimezone():%Y-%m-%d %H:%M}  {result.model}  {result.sentence}")
    if not reports:
        say("There has been no trial yet.")


@commands.command()
def practice(
    max_seconds: Annotated[float, typer.Option(help="Stop after this long.")] = 600,
    on_battery: Annotated[bool, typer.Option("--on-battery", help="Also when unplugged.")] = False,
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Try the tasks that went wrong again, and keep the solutions that hold."""
    with opened(model) as thrice, progress_bar() as show:
        done = thrice.practice(max_seconds, on_progress=show, on_battery=on_battery)
    print_json(done) if as_json else output.say_practice(done)
    if done.exit_code:
        raise typer.Exit(done.exit_code)


@commands.command()
def score(run_id: RunId, as_json: AsJson = False) -> None:
    """Show a run's score and its parts."""
    with opened() as thrice:
        scored = thrice.reflection.score(run_id)
    print_json(scored) if as_json else output.say_score(scored)


@commands.command()
def progress(
    weeks: Annotated[int, typer.Option(help="How far back.")] = 12, as_json: AsJson = False
) -> None:
    """Show outcomes, rounds and time per task, week by week."""
    with opened() as thrice:
        found = thrice.reflection.progress(weeks)
        latest = thrice.trials.reports(1)
    if as_json:
        print_json(found)
        return
    output.say_weeks(found)
    for result in latest:
        say(f"The last trial: {result.sentence}")
