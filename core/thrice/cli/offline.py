"""Offline bundles."""

import typer

commands = typer.Typer()
