"""Options and output that all commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_jsonable_python
from rich import progress as bars
from rich.console import Console
from rich.segment import Segment, Segments

from thrice.documents import DocumentReader, decode_text, is_packed, read_text
from thrice.progress import OnProgress, Progress
from thrice.text import storable

if TYPE_CHECKING:
    from thrice.app import Thrice


def _or_given_earlier(context: typer.Context, given: bool) -> bool:
    """`thrice runs --json show ID` means the same as with the flag at its end."""
    return given or bool(context.parent and context.parent.params.get("as_json"))


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.", callback=_or_given_earlier)]
ModelName = Annotated[
    str | None, typer.Option("--model", metavar="NAME", help="An installed model.")
]
Namespace = Annotated[
    str | None,
    typer.Option("--namespace", metavar="NAME", help="The memory to use. Default: the shared one."),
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
    console = Console(stderr=aside)
    text = storable(text).replace("\r\n", "\n").translate(_VISIBLE)
    text = text.encode(console.encoding, "backslashreplace").decode(console.encoding)
    # As a segment, since Rich lays out any other text, and turns its tabs into spaces.
    styled = Segment(text, console.get_style(style) if style else None)
    console.print(Segments([styled, Segment.line()]), crop=False)


def print_json(value: object) -> None:
    print(json.dumps(to_jsonable_python(value)), flush=True)


def report(value: object, words: str, as_json: bool) -> None:
    """The value for a program, or the words for a person."""
    if as_json:
        print_json(value)
    else:
        say(words)


def read_input(file: Path) -> str:
    """The text of a file or a document, or of standard input for `-`."""
    if str(file) == "-":
        return decode_text(sys.stdin.buffer.read() if sys.stdin else b"", "The input").text
    if file.is_fifo():  # the shell's <(command)
        return decode_text(file.read_bytes(), "The input").text
    if not is_packed(file):
        return read_text(file)
    with DocumentReader() as reader:
        document = reader.read(file)
    for note in (*document.notes, *(doubt.text for doubt in document.doubts)):
        say(note, "yellow", aside=True)
    return document.text


def confirm(question: str) -> bool:
    """False when nobody is there to answer."""
    if not (sys.stdin and sys.stdin.isatty()):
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
