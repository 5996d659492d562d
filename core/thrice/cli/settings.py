"""`thrice settings`."""

from typing import Annotated

import typer

from thrice.cli.common import AsJson, opened, print_json, say
from thrice.errors import InputError


def settings(
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the settings, or change some. An empty value clears an optional one."""
    if malformed := [change for change in changes or () if "=" not in change]:
        raise InputError(f"{malformed[0]!r} gives no value.", "Write NAME=VALUE.")
    values = dict(change.split("=", 1) for change in changes or ())
    with opened() as thrice:
        if values:
            thrice.configure(**{name: value or None for name, value in values.items()})
        current = thrice.settings.model_dump(mode="json")
    if as_json:
        print_json(current)
        return
    for name, value in current.items():
        say(f"{name}={'' if value is None else value}")
