"""The HTTP service."""

import typer

commands = typer.Typer()
