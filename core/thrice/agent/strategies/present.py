"""The table that the last answer showed, as a chart or a file with the same figures."""

from functools import partial

from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.context.questions import form_wanted
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.file_kinds import suffix_of
from thrice.agent.strategies.base import Draft, Strategy, Turn, nothing
from thrice.agent.strategies.targets import free_name

Data = tuple[list[str], list[list[str | None]]]
_CHARTS = ("bar", "line", "pie")
_ENDINGS = {"spreadsheet": "xlsx", "csv": "csv", "word": "docx"}
_PICTURES, _TABLES = ("png", "svg"), ("xlsx", "csv", "tsv", "docx", "pdf")


def strategy_for(run: RunContext, brief: Brief) -> Strategy | None:
    goal, before = brief.goal, run.request.follows
    if not (before and goal.wants_change and (data := _table_of(run, before))):
        return None
    form, odds = max(form_wanted(run, brief).items(), key=lambda pair: pair[1])
    if form == "other" or odds < 0.5:
        return None
    stem, ending = ("chart", "png") if form in _CHARTS else ("table", _ENDINGS[form])
    path = goal.new[0] if goal.new else free_name(stem, ending, brief.folder.files)
    if suffix_of(path) not in (*_PICTURES, *_TABLES):
        return None
    return Strategy("Use the last table", nothing, partial(_present, data, form, path), most=1)


def _table_of(run: RunContext, run_id: str) -> Data | None:
    answer = run.services.journal.ending(run_id).answer
    if not answer.startswith("|") or "characters left out" in answer:
        return None
    from thrice.rendering.blocks import Table, read_blocks, words_of

    for block in read_blocks(answer, ()):
        if isinstance(block, Table):
            head, *rows = ([words_of(cell) for cell in row] for row in block.rows)
            return head, [[cell or None for cell in row] for row in rows]
    return None


def _present(
    data: Data, form: str, path: str, run: RunContext, brief: Brief, material: Material, turn: Turn
) -> Draft:
    from thrice.rendering import render_chart, render_table

    ending, kind = suffix_of(path), form if form in _CHARTS else None
    if ending in _PICTURES:
        content = render_chart(data, ending, kind=kind)
    else:
        content = render_table(data, ending, chart=kind if ending == "xlsx" else None)
    run.workspace.write(path, content)
    run.recorder.step(f"Wrote {path}")
    assert run.request.follows
    return Draft(doubts=run.services.journal.ending(run.request.follows).doubts)
