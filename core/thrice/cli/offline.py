"""Offline bundles."""

from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, ModelName, print_json, progress_bar, say
from thrice.cli.setup_options import stoppable
from thrice.files import expanded

commands = typer.Typer()


@commands.command()
def bundle(
    file: Annotated[Path, typer.Argument(help="Where to save it.")],
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """Pack the model and the embedder for a computer that has no network."""
    from thrice.models.bundles.packing import make_bundle

    with stoppable() as (thrice, stop), progress_bar() as on_progress:
        file = make_bundle(thrice.server, expanded(file), model, on_progress, stop)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        say(f"Saved {file} ({file.stat().st_size / 1e9:.1f} GB).")
        say("On the other computer, choose “From a file”, or run `thrice setup --from FILE`.")
