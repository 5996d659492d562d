"""Corrections, ratings and saved jobs."""

import typer

commands = typer.Typer()
