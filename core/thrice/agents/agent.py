"""An agent is data: who it is, what it is for, and what it may use. It grants no rights."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, StringConstraints, ValidationError, field_validator

from thrice.agent.execution.request import LONGEST_GOAL, Persona
from thrice.errors import InputError
from thrice.events import Mode, Recorded
from thrice.memory.ledger.writing import check_namespace
from thrice.messages import msg
from thrice.settings import first_problem

FORMAT = "thrice-agent"
FORMAT_VERSION = 1

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Goal = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_GOAL)
]


class MetGoal(Recorded):
    goal: Goal
    answer: str


class Agent(Recorded):
    model_config = ConfigDict(extra="forbid")

    name: Name
    role: str = Field(default="", max_length=2000)
    goals: tuple[Goal, ...] = Field(default=(), max_length=100)  # for a run that is given none
    constraints: tuple[Sentence, ...] = Field(default=(), max_length=50)
    tools: tuple[Name, ...] | None = None  # None is all that are installed
    model: Name | None = None  # None is the one in use
    namespace: Name | None = None  # None is the folder's. Agents with the same one share lessons.
    mode: Mode = "do"
    met: tuple[MetGoal, ...] = ()  # the goals that were met before it was exported

    def __init__(self, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            cause = msg("The agent cannot be used: {problem}.", problem=first_problem(error))
            raise InputError(cause, msg("Correct that field.")) from error
        if self.namespace:
            check_namespace(self.namespace)

    @field_validator("name")
    @classmethod
    def _can_be_looked_up(cls, name: str) -> str:
        if not key_of(name):
            raise ValueError(msg("it needs a letter or a digit"))
        return " ".join(name.split())

    @field_validator("goals", "constraints", "tools", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @property
    def persona(self) -> Persona:
        return Persona(
            name=self.name, role=self.role, constraints=self.constraints, model=self.model
        )

    def changed(self, **fields: Any) -> Self:
        """A copy, checked like a new agent."""
        return type(self)(**self.model_dump() | fields)

    def to_dict(self) -> dict[str, Any]:
        """The template, which holds only what JSON can."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return {"format": FORMAT, "version": FORMAT_VERSION} | fields

    @classmethod
    def from_dict(cls, template: Mapping[str, Any]) -> Self:
        if not isinstance(template, Mapping) or template.get("format", FORMAT) != FORMAT:
            raise InputError(
                msg("This is not an agent."), msg('An agent is a JSON object with a "name".')
            )
        version = template.get("version", FORMAT_VERSION)
        if not isinstance(version, int) or version > FORMAT_VERSION:
            raise InputError(
                msg("The agent has format version {version!r}.", version=version),
                msg("Upgrade Thrice."),
            )
        fields = {k: v for k, v in template.items() if k not in ("format", "version", "memory")}
        if unknown := sorted(map(str, fields.keys() - cls.model_fields.keys())):
            known = ", ".join(cls.model_fields)
            raise InputError(
                msg("An agent has no field {name!r}.", name=unknown[0]),
                msg("Choose from: {choices}.", choices=known),
            )
        return cls(**fields)


def key_of(name: str) -> str:
    """The same for "Code reviewer" and "code-reviewer"."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def parse_template(content: bytes, name: str) -> dict[str, Any]:
    try:
        template = json.loads(content)  # it tells UTF-8 from UTF-16, which PowerShell writes
    except (ValueError, RecursionError) as error:
        raise InputError(
            msg("{name} is not valid JSON: {error}.", name=name, error=error),
            msg("Correct the file."),
        ) from error
    if not isinstance(template, dict):
        raise InputError(
            msg("{name} is not an agent.", name=name),
            msg('An agent is a JSON object with a "name".'),
        )
    return template
