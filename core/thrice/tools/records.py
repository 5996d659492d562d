"""What the toolbox reports."""

from typing import Literal

from pydantic import AwareDatetime, JsonValue

from thrice.events import Frozen, Recorded, Words

Effect = Literal["read", "scratch", "external"]
KeyPlace = Literal["environment", "file", "keyring"]


class ToolInfo(Recorded):
    name: str
    description: str
    effect: Effect
    source: str  # "built-in", "web", "program", "plugin FILE", "package NAME" or "MCP NAME"
    enabled: bool
    parameters: dict[str, JsonValue]


class ToolProblem(Recorded):
    """A plugin, package or server that was skipped."""

    source: Words
    cause: Words


class ServerInfo(Recorded):
    name: str
    target: str  # its command line or its URL
    enabled: bool
    tools: tuple[str, ...] = ()
    problem: Words = ""


class KeyInfo(Frozen):
    name: str
    place: KeyPlace


class NetworkRequest(Frozen):
    id: int
    at: AwareDatetime
    run_id: str | None
    tool: str
    method: str
    url: str
    address: str  # the one that was connected to
    outcome: str  # the HTTP status, or why there is none
    size: int
