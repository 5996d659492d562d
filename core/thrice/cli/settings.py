"""`thrice settings`."""

import json
from typing import Annotated

import typer

from thrice.cli.common import AsJson, opened, print_json, say
from thrice.errors import InputError


def settings(
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the settings, or change some. An empty value clears an optional one.

    A list is NAME=a,b or JSON, and weights are JSON.
    """
    if malformed := [change for change in changes or () if "=" not in change]:
        raise InputError(f"{malformed[0]!r} gives no value.", "Write NAME=VALUE.")
    values = dict(change.split("=", 1) for change in changes or ())
    with opened() as thrice:
        if values:
            present = thrice.settings.model_dump(mode="json")
            thrice.configure(**{n: _parsed(n, text, present.get(n)) for n, text in values.items()})
        current = thrice.settings.model_dump(mode="json")
    if as_json:
        print_json(current)
        return
    del current["version"]
    for name, value in current.items():
        shown = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        say(f"{name}={'' if shown is None else shown}")


def _parsed(name: str, text: str, present: object) -> object:
    """Numbers and switches stay text, which the settings convert themselves."""
    if not isinstance(present, list | dict):
        return text or None
    if isinstance(present, list) and not text.startswith("["):
        return [word.strip() for word in text.split(",") if word.strip()]
    try:
        return json.loads(text or "{}")
    except ValueError as error:
        raise InputError(f"The value of {name} is not JSON: {error}.", "Correct it.") from error
