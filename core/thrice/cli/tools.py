"""Tools, keys and the network log."""

import typer

commands = typer.Typer()
