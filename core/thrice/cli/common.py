"""Options and output that all commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_jsonable_python
from rich import progress as bars
from rich.console import Console

from thrice.progress import OnProgress, Progress
from thrice.text import storable

if TYPE_CHECKING:
    from thrice.app import Thrice

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelName = Annotated[str | None, typer.Option("--model", help="An installed Ollama model.")]
Namespace = Annotated[
    str | None, typer.Option("--namespace", help="The memory to use. Default: the shared one.")
]

# Control characters in a file or a reply must not reach the terminal as commands.
_VISIBLE = {code: f"\\x{code:02x}" for code in [*range(9), *range(11, 32), *range(127, 160)]}


def opened(model: str | None = None, namespace: str | None = None) -> "Thrice":
    from thrice.app import Thrice  # not at the top, so that --help is quick

    thrice = Thrice(model=model, namespace=namespace)
    for notice in thrice.notices:
        say(notice, "yellow", aside=True)
    return thrice


def say(text: str = "", style: str | None = None, *, aside: bool = False) -> None:
    """Print text literally. An aside goes to standard error."""
    console = Console(stderr=aside, markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(storable(text).replace("\r\n", "\n").translate(_VISIBLE), style=style)


def print_json(value: object) -> None:
    print(json.dumps(to_jsonable_python(value)), flush=True)


def confirm(question: str) -> bool:
    """False when nobody is there to answer."""
    if not sys.stdin.isatty():
        return False
    say(question, aside=True)
    return typer.confirm("Go on?", err=True)


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A bar on a terminal, and a line for each new stage anywhere else."""
    console = Console(stderr=True)
    columns = [
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    ]
    with bars.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as display:

        def show(progress: Progress) -> None:
            label = progress.label.translate(_VISIBLE)
            if not display.tasks or display.tasks[0].description != label:
                for task in display.task_ids:
                    display.remove_task(task)
                display.add_task(label, total=progress.total)
                if not console.is_terminal:
                    say(label, aside=True)
            display.update(display.task_ids[0], completed=progress.done, total=progress.total)

        yield show
