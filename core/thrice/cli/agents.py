"""Saved agents."""

import typer

commands = typer.Typer()
