"""Showing the model how a similar goal was met on a file of the same shape."""

import re
from contextlib import suppress
from dataclasses import replace

from thrice.agent.approaches.loading import Inputs
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.learning.examples import examples_for
from thrice.agent.learning.recalling import is_withheld
from thrice.agent.learning.solutions.scripts import pointed_at, queries_in
from thrice.agent.learning.solutions.shapes import form_of
from thrice.agent.learning.solutions.solution import Solution, with_names
from thrice.agent.learning.topics import topic_terms, without_files
from thrice.errors import InputError
from thrice.events import Source
from thrice.memory import SHARED
from thrice.text import estimate_tokens

_SHARED_WORDS = 0.5  # of the shorter goal's
_LONGEST_EXAMPLE = 200  # tokens


def with_example(run: RunContext, brief: Brief) -> Brief:
    """A small model may copy an example that it should adapt, so one is shown only where a second
    solution or a check follows."""
    request = run.request
    judged = request.careful or request.done_when
    if not (judged and brief.inputs and brief.route.kind in ("calculate", "script", "compose")):
        return brief
    asked = set(topic_terms(without_files(brief.goal)))
    for entry, solution in examples_for(run):
        theirs = set(topic_terms(without_files(solution.goal)))
        alike = len(asked & theirs) >= max(_SHARED_WORDS * min(len(asked), len(theirs)), 1)
        own = entry.namespace in (request.namespace, SHARED) and not is_withheld(entry, request)
        # The same task's script was either tried, or may not be used.
        if alike and own and asked != theirs and (shown := _shown(brief, solution)):
            source = Source(kind="memory", memory_id=entry.id, why="a similar task that was met")
            return replace(brief, example=source, worked=shown)
    return brief


def _shown(brief: Brief, solution: Solution) -> tuple[str, str, str] | None:
    if len(solution.inputs) != 1 or solution.changes_files != brief.route.wants_changes:
        return None
    (shape,), path = solution.inputs, brief.inputs[0]
    names = {shape.path: path} | dict(zip(solution.outputs, brief.route.new, strict=False))
    script = None
    with suppress(InputError):
        if form_of(brief.folder, path) == shape.form:
            table = Inputs(brief).sql_names().get(path)
            tables = {shape.sql_name: table} if table and shape.sql_name else {}
            script = pointed_at(solution.scripts[0], names, tables)
    if not script or estimate_tokens(script) > _LONGEST_EXAMPLE:
        return None
    goal = with_names(solution.goal, solution.names, names)
    if queries := queries_in(script):
        return goal, "sql", re.sub(r"`(\w+)`", r"\1", queries[0])
    usual = re.sub(r"\Afrom inputs import .*\n", "", script).replace("read_table(", "pd.read_csv(")
    return goal, "python", usual
