"""A plan as data: its goal is the root, and each node's steps are in their order."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from thrice.agent.execution.request import LONGEST_GOAL
from thrice.errors import InputError
from thrice.events import Words
from thrice.messages import msg
from thrice.text import storable
from thrice.thinking import Step

FORMAT_VERSION = 1
DEEPEST = 12

StepState = Literal["todo", "running", "done", "failed"]


def _new_id() -> str:
    return secrets.token_hex(4)


class Node(BaseModel):
    """Only a node without steps is run. The state of any other follows from its steps."""

    id: str = Field(default_factory=_new_id)
    text: str
    steps: list["Node"] = Field(default_factory=list)
    state: StepState = "todo"
    run_id: str | None = None  # None if it was never run, or was ticked by hand
    goal_number: int = 1  # within that run
    answer: Words = ""  # the result, or why it failed; read from the run and never stored
    pending_run: str | None = None  # the run whose changes hold its work, until they are applied

    @classmethod
    def of(cls, step: Step) -> "Node":
        return cls(text=step_text(step.text), steps=[cls.of(each) for each in step.steps])

    @property
    def unapplied(self) -> bool:
        return any(leaf.pending_run for leaf in self.leaves())

    def walk(self, number: str = "") -> Iterator[tuple[str, "Node"]]:
        """The nodes below this one with their numbers, such as 2.1, in reading order."""
        for place, step in enumerate(self.steps, 1):
            yield f"{number}{place}", step
            yield from step.walk(f"{number}{place}.")

    def leaves(self) -> list["Node"]:
        return [leaf for step in self.steps for leaf in step.leaves()] or [self]

    def reset(self, state: StepState = "todo") -> None:
        self.state, self.run_id, self.answer, self.pending_run = state, None, "", None


class Plan(BaseModel):
    version: int = FORMAT_VERSION
    id: str = Field(default_factory=_new_id)
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    folder: str | None = None
    namespace: str
    root: Node

    @property
    def goal(self) -> str:
        return self.root.text

    @property
    def failed_step(self) -> Node | None:
        return next((leaf for leaf in self.root.leaves() if leaf.state == "failed"), None)

    def node(self, reference: str | None) -> Node:
        """By its id or its number. None is the root."""
        if reference is None or reference == self.root.id:
            return self.root
        for number, node in self.root.walk():
            if reference.rstrip(".") in (node.id, number):
                return node
        raise InputError(
            msg("The plan has no step {reference!r}.", reference=reference),
            msg("Choose one of its steps."),
        )

    def parent_of(self, node: Node) -> Node:
        for candidate in self.nodes():
            if any(step is node for step in candidate.steps):
                return candidate
        raise InputError(msg("That is the plan's goal."), msg("Choose one of its steps."))

    def nodes(self) -> list[Node]:
        return [self.root, *(node for _, node in self.root.walk())]

    def check(self) -> None:
        """Raises `InputError` for a tree that cannot be stored."""
        if any(number.count(".") >= DEEPEST for number, _ in self.root.walk()):
            raise InputError(
                msg("A plan has {limit} levels at most.", limit=DEEPEST),
                msg("Make a plan of that step."),
            )
        nodes = self.nodes()
        if len({node.id for node in nodes}) < len(nodes):
            raise InputError(
                msg("Two steps of the plan have the same id."), msg("Give each its own.")
            )
        for node in nodes:
            node.text = step_text(node.text)

    def markdown(self) -> str:
        lines = [f"# {' '.join(self.goal.split())}", ""]
        for number, node in self.root.walk():
            box = "x" if node.state == "done" else " "
            note = " (failed)" if node.state == "failed" and not node.steps else ""
            text = " ".join(node.text.split())
            lines.append(f"{'  ' * number.count('.')}- [{box}] {number}. {text}{note}")
        return "\n".join(lines) + "\n"


def step_text(text: str) -> str:
    if not text.strip():
        raise InputError(msg("The step is empty."), msg("Say in a sentence what is to be done."))
    if len(text) > LONGEST_GOAL:
        raise InputError(
            msg("The step is longer than {limit:,} characters.", limit=LONGEST_GOAL),
            msg("Shorten it."),
        )
    return storable(text.strip())
