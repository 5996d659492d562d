"""Plans."""

import typer

commands = typer.Typer()
