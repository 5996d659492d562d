"""A script that is there already, the user's or a saved one. It needs no model."""

import ast
from dataclasses import replace
from pathlib import Path

from thrice.agent.checks.python_source import parsed
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material, View
from thrice.agent.execution.context import RunContext
from thrice.agent.strategies.base import Draft, Strategy, Turn
from thrice.agent.strategies.run_code import run_as_it_is, run_query
from thrice.events import Source
from thrice.messages import msg


def given(code: str) -> Strategy:
    def attempt(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
        return run_as_it_is(run, brief, code, Draft())

    return Strategy(msg("Your script"), _named, attempt, most=1)


def saved(name: str, code: str) -> Strategy:
    def attempt(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
        outputs = {path: run.workspace.resolve(path) for path in brief.goal.new}
        for file in filter(Path.is_file, outputs.values()):
            file.unlink()  # the script was written for outputs that were not there yet
        draft = _as_a_query(run, brief, code) or run_as_it_is(run, brief, code, Draft())
        unwritten = [path for path, file in outputs.items() if not file.is_file()]
        results = [
            verdict(msg("Writes its result"), msg("{path} was not written.", path=path))
            for path in unwritten
        ]
        return replace(draft, script=code, results=(*draft.results, *results))

    return Strategy(name, _named, attempt, exact=True, most=1)


def _named(run: RunContext, brief: Brief) -> Material:
    views = tuple(View("", Source(kind="file", path=path)) for path in brief.goal.files)
    return Material(views, targets=brief.goal.new)


def _as_a_query(run: RunContext, brief: Brief, code: str) -> Draft | None:
    """A lone query on one file needs no sandbox, and so no approval where there is none."""
    target, total = "", ""
    match (parsed(code) or ast.parse("")).body:
        case [ast.ImportFrom(), ast.Expr(ast.Call(ast.Name("print"), [call]))]:
            pass
        case [
            ast.ImportFrom(),
            ast.Expr(
                ast.Call(
                    ast.Attribute(call, "save"),
                    [ast.Constant(str(target))],
                    [ast.keyword(value=ast.Constant(str(total)))],
                )
            ),
        ]:
            pass
        case _:
            return None
    match call:
        case ast.Call(
            ast.Name("query"),
            [ast.Constant(str(sql))],
            [ast.keyword(value=ast.Constant(str(path)))],
        ):
            if path in brief.goal.files:
                return run_query(run, brief, [path], sql, Draft(), target, total)
    return None
