"""Attempts on tables by SQL, which a small model writes better and shorter than a script."""

import re
from dataclasses import replace

from thrice.agent.approaches.base import Draft, Turn
from thrice.agent.approaches.loading import Inputs
from thrice.agent.approaches.scripting import run_script
from thrice.agent.checks import HasColumns, TotalMatches, propose_checks
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.execution.replies import code_block, finished_text
from thrice.documents import Table
from thrice.events import CheckResult
from thrice.text import cut_middle

SAVED_FORMATS = (".csv", ".tsv", ".xlsx", ".json", ".txt")
_SQL_TYPES = {"integer": "INTEGER", "number": "REAL", "date": "DATE", "text": "TEXT"}
_MOST_VALUES = 4


def query(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    inputs = Inputs(brief)
    tables = inputs.by_sql_name()
    schema = "\n".join(_declaration(name, table, brief.goal) for name, table in tables.items())
    lines = [f"from inputs import query, {'save' if brief.route.new else 'show'}"]
    results: tuple[CheckResult, ...] = ()
    for path in brief.route.new or ("",):
        instruction = prompt("query", result=f"the contents of {path}" if path else "the answer")
        task = brief.task(instruction, turn.feedback, material=[schema])
        messages = [*brief.route.opening, *([] if turn.use else brief.worked_in("sql")), task]
        request = turn.request(messages, 200, "```sql\nSELECT", ("\n```", ";"))
        sql = _strict(code_block(finished_text(run.caller.ask("query", request))), tables)
        header = f", {names!r}" if (names := _wanted_columns(brief, path)) else ""
        header += f", total={total!r}" if (total := totalled_column(run, path)) else ""
        lines.append(f"save({path!r}, query({sql!r}){header})" if path else f"show(query({sql!r}))")
        results += _groups_are_summed_up(sql)
    draft = run_script(run, brief, inputs, "\n".join(lines), own_python=True)
    return replace(draft, results=draft.results + results)


def _wanted_columns(brief: Brief, path: str) -> tuple[str, ...]:
    checks = propose_checks(brief.goal, brief.folder.files)
    return next((c.columns for c in checks if isinstance(c, HasColumns) and c.path == path), ())


def totalled_column(run: RunContext, path: str) -> str | None:
    """A query names its sum as it likes, but the user's check goes by one name."""
    totals = (check for check in run.request.done_when if isinstance(check, TotalMatches))
    return next((check.column for check in totals if check.path == path), None)


def _groups_are_summed_up(sql: str) -> tuple[CheckResult, ...]:
    """Where other databases refuse, SQLite takes the value of any one row of the group."""
    parts = re.match(r"(?i)SELECT (.*?) FROM .* GROUP BY (.*?)(?: HAVING| ORDER| LIMIT|$)", sql)
    if not parts or "(" in parts[1] or parts[1].count(",") <= parts[2].count(","):
        return ()
    return (verdict("Groups are summed up", "A selected column is neither grouped nor summed."),)


def _declaration(name: str, table: Table, goal: str) -> str:
    lines = []
    for place, (column, kind) in enumerate(zip(table.columns, table.types, strict=True)):
        values = list(dict.fromkeys(row[place] for row in table.rows[:5000] if row[place]))
        # The values that the goal mentions show how the table spells them.
        values.sort(key=lambda value: str(value).casefold() not in goal.casefold())
        shown = values[: _MOST_VALUES if kind == "text" else 1]
        examples = cut_middle(", ".join(map(repr, shown)), 40).replace("\n", " ")
        quoted = column if column.isidentifier() else f"`{column.replace('`', '``')}`"
        lines.append(f"  {quoted} {_SQL_TYPES[kind]}, -- {examples}")
    return "\n".join([f"CREATE TABLE {name} (", *lines, ");"])


def _strict(sql: str, tables: dict[str, Table]) -> str:
    """SQLite takes a quoted name that is no column for a string, and its sum for 0."""
    cells = {cell for table in tables.values() for row in table.rows for cell in row}
    sql = re.sub(r"\b(FROM|JOIN) +['\"`]?(\w+)\.(?:csv|tsv|xlsx)['\"`]?", r"\1 \2", sql, flags=re.I)
    sql = re.sub(r"\bEXTRACT *\( *(MONTH|YEAR) FROM ", r"\1(", sql, flags=re.I)
    sql = re.sub(r"\bDATE_TRUNC *\( *'(month|year)', *", r"\1(", sql, flags=re.I)
    sql = re.sub(
        r"\bDATE_FORMAT\(([^,()]+), *('[%Ymd/-]+')\)", r"strftime(\2, \1)", sql, flags=re.I
    )
    sql = re.sub(r"\bINTO +(?:OUTFILE +)?\S+", "", sql.partition(";")[0], flags=re.I)
    return re.sub(
        r"""'[^']*'|"([^"`]*)\"""",
        lambda match: match[0] if match[1] is None or match[1] in cells else f"`{match[1]}`",
        " ".join(re.sub(r"(?m)\s--\s.*$", "", sql).split("\n")),
    )
