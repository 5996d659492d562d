"""A saved job, and its place in the journal."""

import json

from pydantic import AwareDatetime, ValidationError

from thrice.agent.checks import Check
from thrice.agent.learning.solutions.solution import Solution
from thrice.errors import InputError
from thrice.events import Frozen, Mode
from thrice.journal import Database
from thrice.messages import msg
from thrice.settings import first_problem
from thrice.text import storable

VERSION = 1


class Job(Frozen):
    version: int = VERSION
    name: str
    mode: Mode = "do"
    folder: str | None = None  # where it runs unless told otherwise
    protect: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()  # for the model, should it be needed
    created_at: AwareDatetime
    from_run: str | None = None
    solution: Solution

    @property
    def goal(self) -> str:
        return self.solution.goal

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(shape.path for shape in self.solution.inputs)

    @property
    def outputs(self) -> tuple[str, ...]:
        return self.solution.outputs

    @property
    def script(self) -> str:
        return self.solution.scripts[0]

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.solution.checks

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know on saving it."""
        bound = self.solution.bound and msg(
            "{reason} Each run will need the model.", reason=self.solution.bound
        )
        return tuple(filter(None, [*self.solution.notes, bound]))


def parse_job(body: str | bytes, where: str) -> Job:
    try:
        stored = json.loads(body)
        version = stored.get("version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise InputError(
                msg("{source} is from a newer Thrice.", source=where), msg("Upgrade Thrice.")
            )
        return Job.model_validate(stored)
    except (ValueError, RecursionError) as error:
        problem = (
            first_problem(error) if isinstance(error, ValidationError) else msg("it is not JSON")
        )
        raise InputError(
            msg("{where} is not a job: {problem}.", where=where, problem=problem),
            msg("Save or export it again."),
        ) from error


def find_job(database: Database, name: str) -> Job:
    for (body,) in database.query("SELECT body FROM jobs WHERE name = ?", [storable(name.strip())]):
        return parse_job(body, msg("The job {name!r}", name=name))
    raise no_such_job(database, name)


def no_such_job(database: Database, name: str) -> InputError:
    names = [row[0] for row in database.query("SELECT name FROM jobs ORDER BY name LIMIT 10")]
    remedy = (
        msg("Choose from: {choices}.", choices=", ".join(names))
        if names
        else msg("Save a finished task first.")
    )
    return InputError(msg("There is no job {name!r}.", name=name), remedy)
