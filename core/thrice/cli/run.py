"""The commands that start a run."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.agent.checks import CHECK_FORMS
from thrice.cli.common import AsJson, ModelName, Namespace, confirm, opened, print_json, say
from thrice.cli.run_output import exit_code, show_event
from thrice.documents import decode_text, read_text
from thrice.events import TextStreamed
from thrice.memory import SHARED

if TYPE_CHECKING:
    from thrice.agent.run import Run
    from thrice.app import Thrice

RunId = Annotated[str, typer.Argument(help="As `thrice runs` lists it.")]
Folder = Annotated[Path | None, typer.Option(help="The folder to work on.")]
Files = Annotated[list[Path] | None, typer.Option("--file", help="A file that the goal is about.")]
DoneWhen = Annotated[
    list[str] | None, typer.Option("--done-when", help=f"A check: {' | '.join(CHECK_FORMS)}")
]
Angles = Annotated[list[str] | None, typer.Option("--angle", help="What a review looks at.")]
Quick = Annotated[
    bool, typer.Option("--quick", help="No second solution, review or extra samples.")
]
NoCritique = Annotated[bool, typer.Option("--no-critique", help="One attempt only.")]
NoMemory = Annotated[bool, typer.Option("--no-memory", help="Neither recall nor remember.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Do not reuse an earlier result.")]
Temperature = Annotated[float | None, typer.Option(help="Default: by the kind of task.")]
AllowLarge = Annotated[bool, typer.Option("--allow-large", help="Copy even a very large folder.")]


def run(
    goal: Annotated[str, typer.Argument(help="What you want done.")],
    then: Annotated[list[str] | None, typer.Option("--goal", help="A further goal.")] = None,
    folder: Annotated[Path | None, typer.Option(help="Default: the current one.")] = None,
    check: Annotated[str | None, typer.Option(help="A command that must pass.")] = None,
    done_when: DoneWhen = None,
    protect: Annotated[
        list[str] | None, typer.Option(help="A file that must stay as it is.")
    ] = None,
    files: Files = None,
    angles: Angles = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply the changes.")] = False,
    quick: Quick = False,
    no_critique: NoCritique = False,
    no_memory: NoMemory = False,
    no_cache: NoCache = False,
    temperature: Temperature = None,
    allow_large: AllowLarge = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Try goals on a scratch copy of a folder."""
    with opened(model, namespace) as thrice:
        started = thrice.run(
            [goal, *(then or [])],
            folder or Path.cwd(),
            approve=_approve,
            check=check,
            done_when=done_when or (),
            protect=protect or (),
            files=files or (),
            angles=angles or (),
            namespace=namespace or (None if folder else SHARED),
            yes=yes,
            quick=quick,
            critique=not no_critique,
            memory=not no_memory,
            cache=not no_cache,
            temperature=temperature,
            allow_large=allow_large,
        )
        _follow(thrice, started, as_json)


def ask(
    question: str,
    folder: Folder = None,
    files: Files = None,
    done_when: DoneWhen = None,
    quick: Quick = False,
    no_critique: NoCritique = False,
    no_memory: NoMemory = False,
    no_cache: NoCache = False,
    temperature: Temperature = None,
    allow_large: AllowLarge = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question, and change nothing."""
    with opened(model, namespace) as thrice:
        started = thrice.ask(
            question,
            folder,
            approve=_approve,
            files=files or (),
            done_when=done_when or (),
            quick=quick,
            critique=not no_critique,
            memory=not no_memory,
            cache=not no_cache,
            temperature=temperature,
            allow_large=allow_large,
        )
        _follow(thrice, started, as_json)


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
    text = None
    if diff:
        text = decode_text(sys.stdin.buffer.read()).text if str(diff) == "-" else read_text(diff)
    with opened(model) as thrice:
        started = thrice.review(
            folder or (None if files or diff else Path.cwd()),
            files=files or (),
            diff=text,
            angles=angles or (),
            quick=quick,
            allow_large=allow_large,
        )
        _follow(thrice, started, as_json)


def keep_trying(run_id: RunId, model: ModelName = None, as_json: AsJson = False) -> None:
    """Give a run's task more attempts."""
    with opened(model) as thrice:
        _follow(thrice, thrice.keep_trying(run_id, _approve), as_json)


def propose_checks(goal: str, folder: Folder = None, as_json: AsJson = False) -> None:
    """Suggest checks for a goal. Pass those that you accept to `run --done-when`."""
    with opened() as thrice:
        checks = thrice.propose_checks(goal, folder or Path.cwd())
    if as_json:
        print_json(checks)
        return
    for check in checks:
        say(f"{check.describe()}\n  {check.model_dump_json(exclude_none=True)}")
    if not checks:
        say("The goal implies no check.")


def _approve(code: str) -> bool:
    return confirm(f"There is no sandbox. This would run unconfined:\n\n{code}\n")


def _follow(thrice: "Thrice", started: "Run", as_json: bool) -> None:
    endings = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, lambda *_: started.stop()) for number in endings]
    try:
        for event in started:
            if not as_json:
                show_event(thrice, event)
            elif not isinstance(event, TextStreamed):
                print_json(event)
    finally:
        for number, handler in zip(endings, handlers, strict=True):
            signal.signal(number, handler)
    raise typer.Exit(exit_code(started.wait()))
