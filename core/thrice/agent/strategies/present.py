"""Rows as a chart, a workbook or a Word table: the model gives a query, and code renders it."""

import re
from dataclasses import replace
from functools import partial

from thrice.agent.context.brief import Brief
from thrice.agent.context.example import Example
from thrice.agent.context.material import Material
from thrice.agent.context.questions import form_wanted, odds_of_the_same_rows
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.file_kinds import free_name, mentions, name_of, stem_of, suffix_of
from thrice.agent.goal.outputs import ENDINGS
from thrice.agent.learning.solutions.scripts import queries_in
from thrice.agent.strategies.base import Draft, Strategy, Turn, nothing
from thrice.documents import is_packed, is_table
from thrice.events import AttemptJudged
from thrice.helpers.rows import Rows
from thrice.messages import msg
from thrice.text import is_cut

_NEAREST = 8
_WITHOUT_CHARTS = ("docx", "csv", "tsv")
_MAKES_A_FILE = re.compile(r"\b(?:save_chart|save_table|write_document)\(")


def with_form(run: RunContext, brief: Brief) -> Brief:
    """With the form that its rows are to take, and a name for that file, if the goal wants one."""
    goal = brief.goal
    if not (_may_want_one(run, brief) and (form := form_wanted(run, brief))):
        return brief
    if form.chart and goal.new and suffix_of(goal.new[0]) in _WITHOUT_CHARTS:
        return brief
    # The files of the question before are only where its table came from.
    meant = [p for p in goal.files if mentions(goal.text, name_of(p)) or not _last_table(run)]
    stem = stem_of(goal.files[0]) if goal.files else "table"
    if form.ending == "png":
        stem = f"{stem}-chart" if goal.files else "chart"
    elif not goal.new and any(suffix_of(path) == form.ending for path in meant):
        return brief  # it may as well be a change to that file
    new = goal.new or (free_name(stem, form.ending, brief.folder.files),)
    return replace(brief, goal=replace(goal, new=new, form=form).limited_to(["process"]))


def _may_want_one(run: RunContext, brief: Brief) -> bool:
    """The question takes seconds, so the files and the nearest examples must speak for it."""
    goal, nearest = brief.goal, brief.examples[:_NEAREST]
    if not goal.wants_change or brief.checks.commands or len(goal.new) > 1:
        return False
    if goal.new and suffix_of(goal.new[0]) not in ENDINGS:
        return False
    if _last_table(run):
        return True
    if goal.files:
        is_on_tables = all(map(is_table, goal.files))
    else:
        is_on_tables = any(map(is_table, brief.folder.visible)) and nearest[0].has_tables
    if goal.new:  # a plain table has no form to choose
        return is_on_tables and (is_packed(goal.new[0]) or not is_table(goal.new[0]))
    return is_on_tables and not goal.folders and any(map(_makes_a_file, nearest))


def _makes_a_file(example: Example) -> bool:
    is_a_saved_query = (example.method, example.work) == ("query", "process")
    return is_a_saved_query or bool(_MAKES_A_FILE.search(example.solution))


def strategy_for(run: RunContext, brief: Brief) -> Strategy | None:
    """Another query might give other figures than those that the user has just seen."""
    if brief.goal.form and (rows := _last_table(run)) and odds_of_the_same_rows(run, brief) > 0.5:
        return Strategy(msg("Use the last table"), nothing, partial(_present, rows), most=1)
    return None


def _last_table(run: RunContext) -> Rows | None:
    before, journal = run.request.follows, run.services.journal
    if not before:
        return None
    answer = (ending := journal.ending(before)).answer
    if not answer.startswith("|") or is_cut(answer):
        return None
    events = journal.events(ending.cached_from or before)
    scripts = [e.script for e in events if isinstance(e, AttemptJudged) and e.answer == answer]
    is_data = any(any(queries_in(script)) for script in scripts)  # and not Markdown
    if is_data and (found := Rows.from_text(answer)):
        return found
    from thrice.rendering.blocks import Table, read_blocks, words_of

    for block in read_blocks(answer, ()):
        if isinstance(block, Table):
            head, *rows = ([words_of(cell) for cell in row] for row in block.rows)
            return Rows(head, [[cell or None for cell in row] for row in rows])
    return None


def _present(rows: Rows, run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    path, form = brief.goal.new[0], brief.goal.form
    assert form
    assert run.request.follows
    run.workspace.write(path, rows.rendered(path, form.chart, form.total_row))
    run.recorder.step(msg("Wrote {path}", path=path))
    return Draft(doubts=run.services.journal.ending(run.request.follows).doubts)
