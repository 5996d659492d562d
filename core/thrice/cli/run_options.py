"""The options that several commands share, each written once."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thrice.agent.checks import CHECK_FORMS
from thrice.cli.common import AsJson, ModelName, Namespace, confirm
from thrice.cli.following import at_a_terminal, attendance
from thrice.events import Approval

if TYPE_CHECKING:
    from thrice.agent.parts import Approve
    from thrice.agent.request import ResumeOptions, RunOptions

NoMemory = Annotated[bool, typer.Option("--no-memory", help="Neither recall nor remember.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Do not reuse an earlier result.")]
AllowLarge = Annotated[bool, typer.Option("--allow-large", help="Copy even a very large folder.")]


@dataclass(frozen=True)
class Steering:
    """How a run is watched over."""

    approval: Annotated[
        Approval | None, typer.Option(help="When Thrice asks you. Default: the setting.")
    ] = None
    allow: Annotated[
        list[str] | None, typer.Option(metavar="TOOL", help="An external tool to call unasked.")
    ] = None
    max_steps: Annotated[int | None, typer.Option(min=1, help="Stop after so many.")] = None
    max_seconds: Annotated[float | None, typer.Option(help="Stop after so long.")] = None
    model: ModelName = None
    as_json: AsJson = False

    @property
    def options(self) -> "ResumeOptions":
        asked_for = self.approval == "each_step"
        chosen: ResumeOptions = {
            "attended": attendance(self.as_json and not asked_for)["attended"],
            "allow": self.allow or (),
            "max_steps": self.max_steps,
            "max_seconds": self.max_seconds,
        }
        return chosen | {"approval": self.approval} if self.approval else chosen

    @property
    def approve(self) -> "Approve | None":
        """Even beside JSON, somebody at a terminal may approve a script."""
        if self.options["attended"] or not at_a_terminal():
            return None
        return lambda code: confirm(
            f"This needs your approval, and may run unconfined:\n\n{code}\n"
        )


@dataclass(frozen=True)
class Care:
    """What a new task is about, and how it is worked on."""

    files: Annotated[
        list[Path] | None, typer.Option("--file", help="A file that the goal is about.")
    ] = None
    done_when: Annotated[
        list[str] | None, typer.Option(help=f"A check: {' | '.join(CHECK_FORMS)}")
    ] = None
    quick: Annotated[
        bool, typer.Option("--quick", help="No second solution, review or extra samples.")
    ] = False
    no_critique: Annotated[bool, typer.Option("--no-critique", help="One attempt only.")] = False
    no_memory: NoMemory = False
    no_cache: NoCache = False
    temperature: Annotated[float | None, typer.Option(help="Default: by the kind of task.")] = None
    allow_large: AllowLarge = False
    namespace: Namespace = None

    @property
    def options(self) -> "RunOptions":
        return {
            "files": self.files or (),
            "done_when": self.done_when or (),
            "quick": self.quick,
            "critique": not self.no_critique,
            "memory": not self.no_memory,
            "cache": not self.no_cache,
            "temperature": self.temperature,
            "allow_large": self.allow_large,
        }


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the fields of each dataclass parameter as options of the command."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def grouped(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})
        command(**given)

    flat = [each for name in own for each in fields.get(name, {name: own[name]}).values()]
    flat = [each.replace(kind=each.KEYWORD_ONLY) for each in flat]
    grouped.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    grouped.__annotations__ = {each.name: each.annotation for each in flat}
    return grouped
