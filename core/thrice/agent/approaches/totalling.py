"""A total by month, year or column, which code can write where the model's query failed."""

import re

from thrice.agent.approaches.base import Draft, Turn
from thrice.agent.approaches.loading import Inputs
from thrice.agent.approaches.oversights import TOTAL, grouping
from thrice.agent.approaches.querying import totalled_column
from thrice.agent.approaches.scripting import run_script
from thrice.agent.checks import TotalMatches
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.learning.topics import without_files

_PERIODS = {"month": "month|月份?", "year": "year|年份?"}
# Any other word may be a condition, and then the goal is the model's.
_FILLER = re.compile(
    r"\b(?:the|an?|of|in|from|for|into|to|as|and|up|save|write|put|it|them|new|result|column"
    r"|workbook|spreadsheet|file|please|called|named)\b|[请把将的中里并到为]|保存|写入|存入|\W"
)


def total(run: RunContext, brief: Brief, _: Turn) -> Draft:
    (path,), sql = brief.route.new, query_for(run, brief)
    name = totalled_column(run, path) or ""
    code = f"from inputs import query, save\nsave({path!r}, query({sql!r}), total={name!r})"
    return run_script(run, brief, Inputs(brief), code, own_python=True)


def query_for(run: RunContext, brief: Brief) -> str | None:
    """None unless every word of the goal is accounted for."""
    tables = Inputs(brief).by_sql_name()
    if len(tables) != 1 or len(brief.route.new) != 1:
        return None
    ((name, table),) = tables.items()
    kinds = dict(zip(table.columns, table.types, strict=True))
    dates = [column for column, kind in kinds.items() if kind == "date"]
    keys = {re.escape(column.casefold()): (_quoted(column), column) for column in table.columns}
    if len(dates) == 1 and not {"month", "year"} & keys.keys():
        keys |= {words: (f"{p}({_quoted(dates[0])})", p) for p, words in _PERIODS.items()}
    rest, asked = TOTAL.subn(" ", without_files(brief.goal).casefold())
    grouped = [words for words in keys if re.search(grouping(words), rest)]
    if not asked or len(grouped) != 1:
        return None
    rest = re.sub(grouping(grouped[0]), " ", rest)
    numbers = [column for column, kind in kinds.items() if kind in ("integer", "number")]
    totals = (check for check in run.request.done_when if isinstance(check, TotalMatches))
    checked = {check.source_column.casefold() for check in totals}
    named = [column for column in numbers if column.casefold() in rest]
    summed = named or [column for column in numbers if column.casefold() in checked] or numbers
    if len(summed) != 1:
        return None
    rest = re.sub(rf"with (?:the )?columns (?:{grouped[0]})\b", " ", rest)
    if _FILLER.sub("", re.sub(f"{re.escape(summed[0].casefold())}s?", " ", rest)):
        return None
    (key, label), value = keys[grouped[0]], _quoted(summed[0])
    columns = f"{key} AS {_quoted(label)}, SUM({value}) AS {value}"
    return f"SELECT {columns} FROM {_quoted(name)} GROUP BY 1 ORDER BY 1"


def _quoted(name: str) -> str:
    return f"`{name.replace('`', '``')}`"
