"""Jobs that run by themselves."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thrice.cli.common import AsJson, ModelName, opened, print_json, report, say
from thrice.errors import InputError
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.jobs.schedules import Notice, Schedule

commands = typer.Typer()
Name = Annotated[str, typer.Argument(help="The job's name.")]
_SERVED = "It runs while the window is open, or `thrice jobs watch` is running."


@commands.command()
def schedule(
    name: Name,
    every: Annotated[
        Literal["hour", "day", "weekday", "week", "month"] | None, typer.Option(help="How often.")
    ] = None,
    at: Annotated[str | None, typer.Option(metavar="HH:MM", help="Default: 09:00.")] = None,
    on: Annotated[
        str | None, typer.Option(metavar="DAY", help="A weekday, or a day of the month.")
    ] = None,
    watched: Annotated[
        Path | None,
        typer.Option("--watch", metavar="FOLDER", help="Run on each file that arrives here."),
    ] = None,
    pattern: Annotated[
        str | None, typer.Option(help="Such as 'bank-*.csv'. Default: the input's ending.")
    ] = None,
    folder: Annotated[Path | None, typer.Option(help="Where it runs. Default: the job's.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let a job run by the clock, or when a file arrives. Its changes wait for you."""
    if bool(every or at or on) == bool(watched or pattern) or ((at or on) and not every):
        raise InputError(
            "A job runs either by the clock or when a file arrives.",
            "Give --every, with --at and --on, or else --watch, with --pattern.",
        )
    with opened() as thrice:
        if every:
            made = thrice.schedules.every(name, every, at or "09:00", on, folder)
        else:
            made = thrice.schedules.on_arrival(name, watched, pattern, folder)
    report(made, f"{_in_words(made)}\n{_SERVED}", as_json)


@commands.command()
def unschedule(name: Name, as_json: AsJson = False) -> None:
    """Stop a job from running by itself."""
    with opened() as thrice:
        thrice.schedules.remove(name)
    report({"unscheduled": name}, f"{name} now runs only when you run it.", as_json)


@commands.command()
def schedules(as_json: AsJson = False) -> None:
    """List the jobs that run by themselves."""
    with opened() as thrice:
        listed = thrice.schedules.all()
    report(listed, "\n".join(map(_in_words, listed)) or "No job has a schedule.", as_json)


@commands.command()
def watch(
    once: Annotated[bool, typer.Option("--once", help="Run what is due, and end.")] = False,
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Run the scheduled jobs as they fall due, until Ctrl+C."""
    from thrice.jobs.schedules import LOOK_SECONDS

    stop = StopSignal()
    with opened(model) as thrice:
        signals = (signal.SIGINT, signal.SIGTERM)
        before = [signal.signal(number, lambda *_: stop.set()) for number in signals]
        if not once:
            lines = [*map(_in_words, thrice.schedules.all()), "Watching. Ctrl+C ends it."]
            say("\n".join(lines), "dim", aside=True)
        try:
            while not stop.is_set:
                for notice in thrice.schedules.run_due(stop):
                    _tell(notice, as_json)
                if once:
                    break
                for _ in range(LOOK_SECONDS * 2):
                    stop.wait(0.5)  # a long wait ignores Ctrl+C on Windows
        finally:
            for number, handler in zip(signals, before, strict=True):
                signal.signal(number, handler)


def _tell(notice: "Notice", as_json: bool) -> None:
    if as_json:
        print_json(notice._asdict())
        return
    if problem := notice.problem:
        say(f"{notice.job} could not start. {problem.cause} {problem.remedy}", "red")
    elif end := notice.finished:
        say("\n".join([f"{notice.job} ({end.status}): {end.answer}", *end.doubts]))
        if end.changes == "pending":
            say(f"Its changes wait for you: thrice diff {end.run_id}, thrice apply {end.run_id}")
    if notice.is_news and sys.stdout.isatty():
        print("\a", end="", flush=True)


def _in_words(schedule: "Schedule") -> str:
    upcoming = f" Next: {schedule.next_run:%Y-%m-%d %H:%M}." if schedule.next_run else ""
    problem = f" It cannot start: {schedule.problem}" if schedule.problem else ""
    return f"{schedule.job} runs {schedule.trigger.describe()}.{upcoming}{problem}"
