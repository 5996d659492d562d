"""How a goal was met by script: the stuff of both a worked example and a job."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import Field, model_validator

from thrice.agent.checks import Check
from thrice.agent.goal.names import named_paths, normal_form
from thrice.agent.learning.solutions.assumptions import Shape
from thrice.agent.learning.solutions.scripts import with_helpers
from thrice.events import Frozen, Words
from thrice.journal import Database
from thrice.messages import msg, with_messages


class Solution(Frozen):
    version: Literal[2] = 2
    goal: str
    names: tuple[str, ...]  # the files in the goal, in its order
    inputs: tuple[Shape, ...]
    outputs: tuple[str, ...]
    changes_files: bool
    scripts: tuple[str, ...] = Field(min_length=1)  # the best, and another that agreed with it
    bound: Words = ""  # why the script is good for its own data only
    guidance: str = ""  # a digest of what the user had said besides the goal
    checks: tuple[Check, ...] = ()
    notes: tuple[Words, ...] = ()  # what became of the checks that are not among them
    confirmed: bool = False  # by the user's check, or by a second solution
    reused: bool = False  # the script was a saved one

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, stored: Any) -> Any:
        if not (isinstance(stored, dict) and stored.get("version") == 1):
            return stored
        try:
            tables = {s["sql_name"]: s["path"] for s in stored["inputs"] if s.get("sql_name")}
            scripts = [with_helpers(script, tables) for script in stored["scripts"]]
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(msg("its scripts or inputs are damaged")) from error
        return stored | {"version": 2, "scripts": scripts}

    @property
    def wording(self) -> str:
        return wording_of(self.goal, self.names)[0]


def wording_of(goal: str, files: Iterable[str]) -> tuple[str, tuple[str, ...]]:
    """The goal with a numbered gap for each file, and the files."""
    files = list(files)
    names = tuple(name.path for name in named_paths(goal, files))
    gaps = {name: f"\0{place}" for place, name in enumerate(names)}
    text = re.sub(r"[\"'`“”](\0\d+)[\"'`“”]", r"\1", with_names(goal, files, gaps))
    # Case is kept, as "ERROR" and "error" may be different tasks.
    text = " ".join(text.split()).rstrip(".?!。？！")
    return text[:1].lower() + text[1:], names


def with_names(goal: str, files: Iterable[str], names: Mapping[str, str]) -> str:
    text = normal_form(goal)
    places = {span: name.path for name in named_paths(goal, files) for span in name.spans}
    for (start, end), path in sorted(places.items(), reverse=True):
        new, quoted = names.get(path, path), text[start - 1 : start] in tuple("\"'`“")
        plain = quoted or re.fullmatch(r"[\w./\0-]+", new, re.ASCII)
        text = text[:start] + (new if plain else f'"{new}"') + text[end:]
    return text


def keep_solution(database: Database, run_id: str, solution: Solution) -> None:
    with database.transaction() as connection:
        values = [run_id, solution.to_stored_json()]
        connection.execute("REPLACE INTO solutions VALUES (?, ?)", values)


def solution_of(database: Database, run_id: str) -> Solution | None:
    rows = database.query("SELECT body FROM solutions WHERE run_id = ?", [run_id])
    return Solution.model_validate(with_messages(json.loads(rows[0][0]))) if rows else None
