"""Backing up and restoring."""

from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, opened, report

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or a folder for it.")] = Path(),
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write your memory, runs, changes, agents, jobs and settings to one file."""
    with opened() as thrice:
        made = thrice.backup(file, overwrite)
    report(made, made.sentence, as_json)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `thrice backup` wrote.")],
    as_json: AsJson = False,
) -> None:
    """Go back to a backup. What the data folder holds now is set aside, not deleted."""
    from thrice import upkeep

    restored = upkeep.restore(file)
    report(restored, restored.sentence, as_json)
