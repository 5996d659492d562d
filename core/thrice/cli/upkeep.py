"""Backing up and restoring."""

import typer

commands = typer.Typer()
