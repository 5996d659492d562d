"""What the service takes and gives. An option that is not listed here cannot be set."""

from typing import Literal

from pydantic import ConfigDict, Field

from thrice.agent.checks import Check
from thrice.events import Approval, Frozen, InputRequested, Mode, RunFinished
from thrice.journal import RunSummary


class Body(Frozen):
    model_config = ConfigDict(extra="forbid")


class NewRun(Body):
    goals: list[str] = Field(default=[], max_length=100, description="In order, on one copy.")
    mode: Mode | None = Field(default=None, description='Default: the agent\'s, or else "do".')
    folder: str | None = Field(
        default=None,
        description="One of the service's folders, or one inside them. Default: the first,"
        " except that a question reads none.",
    )
    agent: str | None = Field(default=None, description="A saved agent's name.")
    files: list[str] = Field(default=[], max_length=100, description="What the goals are about.")
    check: str | None = Field(default=None, description="A command that must pass.")
    done_when: tuple[Check | str, ...] = ()
    protect: tuple[str, ...] = ()
    angles: tuple[str, ...] = ()
    diff: str | None = Field(default=None, description="What a review reads in place of files.")
    yes: bool = Field(default=False, description="Apply the changes when it succeeds.")
    allow_delete: bool = Field(default=False, description="Even if they delete unnamed files.")
    quick: bool = False
    critique: bool = True
    memory: bool = True
    cache: bool = True
    temperature: float | None = None
    allow_large: bool = False
    approval: Approval | None = None
    allow: list[str] = Field(default=[], description="External tools that need no approval.")
    attended: bool = Field(default=False, description="You will reply to each input_requested.")
    max_steps: int | None = None
    max_seconds: float | None = None


class Resumption(Body):
    attended: bool = False
    approval: Approval | None = None
    allow: tuple[str, ...] = ()


class Reply(Body):
    request_id: int
    approved: bool
    text: str = Field(default="", description="The answer, or the reason for a refusal.")


class Remark(Body):
    text: str


class ChosenFiles(Body):
    only: list[str] | None = Field(default=None, description="Just these files.")


class Chosen(ChosenFiles):
    hunks: dict[str, list[int]] | None = Field(default=None, description="Just these hunks.")
    force: bool = Field(default=False, description="Despite a changed input or read-only file.")


class RunState(RunSummary):
    waiting_for: InputRequested | None = None
    result: RunFinished | None = None


class ChangedFile(Frozen):
    path: str
    kind: Literal["added", "modified", "deleted"]
    diff: str
    hunks: int


class About(Frozen):
    version: str
    folders: list[str]
    agents: list[str]
