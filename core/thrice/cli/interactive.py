"""Bare `thrice`: a prompt in a terminal, and the help anywhere else."""

import sys
from typing import Annotated

import typer

from thrice.cli.common import opened, say
from thrice.cli.run_progress import at_a_terminal
from thrice.errors import InputError


def prompt_if_bare(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        say(f"thrice {metadata.version('thrice')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if not (at_a_terminal() and sys.stdout.isatty()):
        typer.echo(context.get_help(), err=True)
        raise typer.Exit(InputError.exit_code)
    from thrice.cli.interactive_session import Session  # so that other commands start quickly

    with opened() as thrice:
        Session(thrice).converse()
