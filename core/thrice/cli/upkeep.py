"""Backing up and restoring."""

from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.changes import diff
from thrice.cli.common import AsJson, opened, print_json, say

commands = typer.Typer()
commands.command()(diff)


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or a folder for it.")] = Path(),
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write your memory, runs, changes, agents, jobs and settings to one file."""
    with opened() as thrice:
        made = thrice.backup(file, overwrite)
    print_json(made) if as_json else say(made.sentence)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `thrice backup` wrote.")],
    as_json: AsJson = False,
) -> None:
    """Go back to a backup. What the data folder holds now is set aside, not deleted."""
    from thrice import upkeep

    restored = upkeep.restore(file)
    print_json(restored) if as_json else say(restored.sentence)
