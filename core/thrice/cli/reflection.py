"""Reflection, trials and progress."""

import typer

commands = typer.Typer()
