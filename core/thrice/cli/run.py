"""The commands that start a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import AsJson, ModelName, opened, read_input, report
from thrice.cli.declaring import with_groups
from thrice.cli.run_options import AllowLarge, Angles, Care, Steering
from thrice.cli.run_progress import follow
from thrice.errors import InputError
from thrice.memory import SHARED

if TYPE_CHECKING:
    from thrice.agent.execution.request import RunOptions


RunId = Annotated[str, typer.Argument(help="As `thrice runs` lists it.")]
Goal = Annotated[str, typer.Argument(help="What you want done, in quotes.")]
Folder = Annotated[Path | None, typer.Option(help="The folder to work on.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Apply a result that has no doubt.")]


@with_groups
def run(
    goal: Annotated[str | None, typer.Argument(help="What you want done, in quotes.")] = None,
    then: Annotated[
        list[str] | None, typer.Option("--goal", metavar="GOAL", help="A further goal. Repeatable.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Option(help="The folder to work on. Default: the current one.")
    ] = None,
    check: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="A command that must pass.")
    ] = None,
    protect: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A file that must stay as it is. Repeatable."),
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="FILE|NAME", help="An agent, which may have goals.")
    ] = None,
    script: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Python to run as the only attempt. No model is asked."),
    ] = None,
    angles: Angles = None,
    yes: Yes = False,
    *,
    care: Care,
    steering: Steering,
) -> None:
    """Try goals on a scratch copy of a folder."""
    goals = [*([] if goal is None else [goal]), *(then or [])]
    if not goals and agent is None:
        raise InputError("There is no goal.", 'Give one: thrice run "What you want done"')
    options: RunOptions = {**care.options, **steering.options, "check": check, "yes": yes}
    options |= {"protect": protect or (), "angles": angles or ()}
    options["script"] = read_input(script) if script else None
    with opened(steering.model, care.namespace) as thrice:
        chosen = None if agent is None else thrice.agents.find(agent)
        own_namespace = chosen.namespace if chosen else None
        options["namespace"] = care.namespace or own_namespace or (None if folder else SHARED)
        place, approve = folder or Path.cwd(), steering.approve
        if chosen:
            chosen = chosen.model_copy(update={"model": steering.model or chosen.model})
            started = thrice.agents.run(chosen, goals, place, approve=approve, **options)
        else:
            started = thrice.run(goals, place, approve=approve, **options)
        follow(thrice, started, steering.as_json)


@with_groups
def ask(
    question: Annotated[str, typer.Argument(help="In quotes.")],
    folder: Annotated[Path | None, typer.Option(help="A folder to read. Default: none.")] = None,
    *,
    care: Care,
    steering: Steering,
) -> None:
    """Answer a question, and change nothing."""
    options: RunOptions = {**care.options, **steering.options}
    with opened(steering.model, care.namespace) as thrice:
        started = thrice.ask(question, folder, approve=steering.approve, **options)
        follow(thrice, started, steering.as_json)


def review(
    files: Annotated[list[Path] | None, typer.Argument(help="Default: the whole folder.")] = None,
    folder: Folder = None,
    diff: Annotated[
        Path | None, typer.Option(help="A diff's file, or - for standard input.")
    ] = None,
    angles: Angles = None,
    quick: Annotated[bool, typer.Option("--quick", help="The first angle only.")] = False,
    allow_large: AllowLarge = False,
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Get the model's suggestions on your files or a diff, and change nothing."""
    text = read_input(diff) if diff else None
    if text is not None and not text.strip():
        raise InputError("The diff is empty.", "Give one that holds a change.")
    with opened(model) as thrice:
        started = thrice.review(
            folder or (None if files or diff else Path.cwd()),
            files=files or (),
            diff=text,
            angles=angles or (),
            quick=quick,
            allow_large=allow_large,
        )
        follow(thrice, started, as_json)


@with_groups
def keep_trying(run_id: RunId, *, steering: Steering) -> None:
    """Give a run's task more attempts."""
    with opened(steering.model) as thrice:
        started = thrice.keep_trying(run_id, steering.approve, **steering.options)
        follow(thrice, started, steering.as_json)


@with_groups
def run_again(run_id: RunId, yes: Yes = False, *, steering: Steering) -> None:
    """Run a task again on the files as they are now, with its script if it had one."""
    options = steering.options
    options["yes"] = yes
    with opened(steering.model) as thrice:
        follow(thrice, thrice.run_again(run_id, steering.approve, **options), steering.as_json)


@with_groups
def resume(run_id: RunId, yes: Yes = False, *, steering: Steering) -> None:
    """Go on with a run that was stopped or killed, from its last finished step."""
    options = steering.options
    if yes:
        options["yes"] = True
    with opened(steering.model) as thrice:
        started = thrice.resume(run_id, approve=steering.approve, model=steering.model, **options)
        follow(thrice, started, steering.as_json)


@with_groups
def follow_up(
    run_id: RunId,
    text: Annotated[str, typer.Argument(help="A further wish or question.")],
    yes: Yes = False,
    *,
    steering: Steering,
) -> None:
    """Go on from a finished run, and from its changes while they are pending."""
    options = steering.options
    options["yes"] = yes
    with opened(steering.model) as thrice:
        started = thrice.follow_up(run_id, text, approve=steering.approve, **options)
        follow(thrice, started, steering.as_json)


def propose_checks(goal: Goal, folder: Folder = None, as_json: AsJson = False) -> None:
    """Suggest checks for a goal. Pass those that you accept to `run --done-when`."""
    with opened() as thrice:
        checks = thrice.propose_checks(goal, folder or Path.cwd())
    lines = [f"{each.describe()}\n  {each.model_dump_json(exclude_none=True)}" for each in checks]
    report(checks, "\n".join(lines) or "The goal implies no check.", as_json)
