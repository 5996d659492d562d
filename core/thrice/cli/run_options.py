"""The options that several commands share, each written once."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.agent.checks import CHECK_FORMS
from thrice.cli.common import AsJson, ModelName, confirm
from thrice.cli.run_progress import at_a_terminal, attendance
from thrice.events import Approval

if TYPE_CHECKING:
    from thrice.agent.execution.request import ResumeOptions, RunOptions
    from thrice.agent.execution.services import Approve

NoMemory = Annotated[bool, typer.Option("--no-memory", help="Neither recall nor remember.")]
TaskNamespace = Annotated[
    str | None,
    typer.Option(
        "--namespace",
        metavar="NAME",
        help="The memory to use. Default: the folder's with --folder, or else the shared one.",
    ),
]
Angles = Annotated[
    list[str] | None,
    typer.Option("--angle", metavar="TEXT", help="What a review looks at. Repeatable."),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Do not reuse an earlier result.")]
AllowLarge = Annotated[bool, typer.Option("--allow-large", help="Work even on 500,000 files.")]


@dataclass(frozen=True)
class Steering:
    """How a run is watched over."""

    approval: Annotated[
        Approval | None, typer.Option(help="When Thrice asks you. Default: the setting.")
    ] = None
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="TOOL", help="An external tool to call unasked. Repeatable."),
    ] = None
    allow_delete: Annotated[
        bool,
        typer.Option("--allow-delete", help="--yes may delete files that the goal does not name."),
    ] = False
    max_steps: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Stop after N scripts, writes and tool calls."),
    ] = None
    max_seconds: Annotated[
        float | None, typer.Option(metavar="N", help="Stop after N seconds.")
    ] = None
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
        if self.allow_delete:
            chosen["allow_delete"] = True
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
        list[Path] | None,
        typer.Option("--file", metavar="FILE", help="A file that the goal is about. Repeatable."),
    ] = None
    done_when: Annotated[
        list[str] | None,
        typer.Option(metavar="CHECK", help=f"Repeatable: {' | '.join(CHECK_FORMS)}"),
    ] = None
    quick: Annotated[
        bool, typer.Option("--quick", help="No second solution, review or extra samples.")
    ] = False
    no_critique: Annotated[bool, typer.Option("--no-critique", help="One attempt only.")] = False
    no_memory: NoMemory = False
    no_cache: NoCache = False
    temperature: Annotated[
        float | None, typer.Option(help="0 to 2. Default: by the kind of task.")
    ] = None
    allow_large: AllowLarge = False
    namespace: TaskNamespace = None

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
