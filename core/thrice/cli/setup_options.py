"""What `thrice setup`, `thrice doctor` and `thrice models` share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import opened
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.app import Thrice

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")]
SOURCE_HELP = "A GGUF file, a model's folder, a Hugging Face repository, or an offline bundle."
ASK_AGAIN = "Run it again and agree, or add --yes."


@contextmanager
def stoppable() -> Iterator[tuple["Thrice", StopSignal]]:
    stop = StopSignal()
    with opened() as thrice:
        # Being terminated must stop an Ollama that was started for this command, as Ctrl+C does.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            yield thrice, stop
        finally:
            signal.signal(signal.SIGTERM, usual)
            stop.set()  # after Ctrl+C, this ends a download's thread
