"""The command that serves Thrice over HTTP."""

import os
import signal
from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, ModelName, Namespace, opened, print_json, say


def serve(
    folders: Annotated[
        list[Path] | None,
        typer.Option(
            "--folder",
            metavar="FOLDER",
            help="A folder that runs may use. Repeatable. Default: none, only questions.",
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes a free one.")
    ] = 8333,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Serve runs and memory to programs on this computer. The token is THRICE_TOKEN, or new."""
    from thrice.service.server import Service

    chosen = os.environ.pop("THRICE_TOKEN", None) or None  # no tool's process inherits it
    with opened(model, namespace) as thrice:
        service = Service(thrice, folders or (), port, chosen)
        # The server passes these on once it has shut down. The runs must still be stopped then.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: service.stop())
        token = None if chosen else service.token
        if as_json:
            print_json({"url": service.url, "token": token, "folders": service.folders})
        else:
            say(f"Listening on {service.url}, described at /openapi.json. Ctrl+C ends it.")
            say(f"Token: {token or 'the value of THRICE_TOKEN'}")
            say(f"Folders: {', '.join(map(str, service.folders)) or 'none'}")
        thrice.start_background()
        service.serve()
