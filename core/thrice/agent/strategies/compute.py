"""Code does the work: a query, a Python script or a shell command. They see the same files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from thrice.agent.checks import TotalMatches
from thrice.agent.checks.verdicts import hint
from thrice.agent.context.brief import Brief
from thrice.agent.context.example import Example
from thrice.agent.context.material import Material
from thrice.agent.context.outlines import shapes
from thrice.agent.context.search import best_files, searchable
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.replies import code_block
from thrice.agent.goal.file_kinds import mentions, suffix_of
from thrice.agent.goal.goal import CHANGES, Goal
from thrice.agent.goal.names import quotations
from thrice.agent.strategies.base import (
    Draft,
    Shown,
    Strategy,
    Turn,
    ask,
    conversation,
    fenced,
    sources_of,
)
from thrice.agent.strategies.run_code import run_query, run_script, run_shell, with_strings
from thrice.documents import is_packed, is_table
from thrice.errors import InputError
from thrice.messages import msg
from thrice.text import stem, words

Language = Literal["sql", "python", "bash"]
_SAVED_FORMATS = ("csv", "tsv", "xlsx", "json", "txt", "png", "svg")
_SHELLS = ("bash", "sh", "shell", "zsh", "console")
_USES_THE_DATA = msg("Uses the data")
_MOST_TABLES = 12
_COMMANDS_SHOWN = 4
_MOST_BYTES = 200 * 2**20  # of tables that the goal does not name
_TOKENS = {"sql": 250, "python": 400, "bash": 120}


def gather(run: RunContext, brief: Brief) -> Material:
    named = [path for path in brief.goal.files if path not in brief.checks.protected]
    paths = named or _likely_tables(brief)
    try:
        return shapes(brief.folder, brief.goal, paths, run.caller.info.context_tokens // 3)
    except InputError as error:
        if brief.goal.wants_change and not brief.goal.new:
            return shapes(brief.folder, brief.goal, (), 200)  # it can still be moved
        raise CannotDo(error.cause, error.remedy) from error


def _likely_tables(brief: Brief) -> list[str]:
    """For a goal that names no file, and that is like examples on tables."""
    folder, goal = brief.folder, brief.goal
    tables = [path for path in folder.visible if is_table(path)]
    nearest = brief.examples[: 1 if goal.folders or (goal.wants_change and not goal.new) else 5]
    if not tables or not any(e.has_tables or (e.source and e.method == "query") for e in nearest):
        return []
    if len(tables) < len(folder.visible) or len(tables) > _MOST_TABLES:
        matching = best_files(searchable(folder, goal.text, among=tables), goal.text)
        tables = matching or ([] if goal.wants_change or goal.folders else tables)
    chosen, size = [], 0
    for path in tables[:_MOST_TABLES]:
        try:
            if (size := size + folder.size(path)) < _MOST_BYTES and folder.database([path]).tables:
                chosen.append(path)
        except InputError as error:
            folder.unread[path] = error.cause
    return sorted(chosen)


def _for_a_query(run: RunContext, brief: Brief, material: Material) -> bool:
    goal = brief.goal
    saves_rows = bool(goal.new) and all(suffix_of(path) in _SAVED_FORMATS for path in goal.new)
    return bool(material.tables) and (saves_rows or bool(goal.form) or not goal.wants_change)


def _instruction(language: Language, goal: Goal, target: str = "", *, other: bool = False) -> str:
    """`other` words the same wish in another way, for a second opinion."""
    if language == "sql":
        result = f"the rows of {target}" if target else "the answer"
        if goal.form:
            result = "the data that this needs" if other else "only the rows to show"
            result += ", without a total row" * goal.form.total_row
        return f"Write one SQLite query that gives {result}."
    what = (
        "a short Python script, without comments," if language == "python" else "one bash command"
    )
    does = f"saves this as {goal.new[0]}" if goal.form else "does this"
    return f"Write {what} that {does if goal.wants_change else 'prints only the answer'}."


def _examples(brief: Brief, material: Material, turn: Turn, language: Language) -> list[Shown]:
    """The user's own follow the files, and alone they let a server keep those from goal to goal."""
    if language == "bash":
        return _commands(brief)
    on_tables = any(is_table(source.path or "") for source in material.sources)

    def fits(example: Example) -> bool:
        alike = example.has_tables == on_tables or example.source is not None
        # What a script prints is saved to the text file that the goal asks for.
        may_print = [suffix_of(path) for path in brief.goal.new] == ["txt"]
        return alike and (may_print or (example.work in CHANGES) == brief.goal.wants_change)

    method = "query" if language == "sql" else "script"
    alike = [example for example in brief.examples if example.method == method and fits(example)]
    # Plain text needs nothing that a model does not know, so there it goes without one first.
    named = (*brief.goal.files, *brief.goal.new)
    is_plain = bool(brief.goal.files) and not any(is_packed(p) or is_table(p) for p in named)
    shows_shipped = turn.is_bare if is_plain else not turn.is_bare
    shows_shipped &= not (brief.goal.form and language == "sql")  # it would only copy a filter
    own = [example for example in reversed(alike) if example.source]
    shown = []
    for example in own or (alike[:1] if shows_shipped else []):
        goal, files = example.goal, example.files
        paths = goal.files or (files.files if example.has_tables else ())
        texts = shapes(files, goal, paths, 400).texts if example.contents else []
        instruction = _instruction(language, goal, "".join(goal.new[-1:]))
        shown.append(Shown(example, texts, instruction, fenced(example.solution, language)))
    return shown


def _commands(brief: Brief) -> list[Shown]:
    """They are so short that several fit, and then the model copies no single one."""
    nearest = [example for example in brief.examples if example.command][:_COMMANDS_SHOWN]
    return [
        Shown(each, (), _instruction("bash", each.goal), fenced(each.command, "bash"))
        for each in reversed(nearest)
    ]


def _start(language: Language, brief: Brief, material: Material, shown: list[Shown]) -> str:
    if language == "python" and material.tables and not brief.goal.wants_change:
        return "import pandas as pd\ndf = pd"
    if language == "python" and shown and shown[-1].example is brief.examples[0]:
        # Left to itself, a model writes out at length what a tested helper does in a line.
        first = brief.examples[0].solution.partition("\n")[0]
        if first.startswith("from thrice.helpers"):
            return first
    is_one_workbook = [suffix_of(path) for path in brief.goal.files] == ["xlsx"]
    if language == "python" and is_one_workbook and brief.goal.wants_change and not brief.goal.new:
        # Or else it writes a data frame over the workbook, and all the rest is lost.
        return "from openpyxl import load_workbook\n"
    return "SELECT" if language == "sql" else ""


def _written(
    run: RunContext,
    brief: Brief,
    material: Material,
    turn: Turn,
    language: Language,
    target: str = "",
) -> tuple[str, str, Draft]:
    """The code, the language that it came in, and what a draft keeps of the call."""
    shown = _examples(brief, material, turn, language)
    instruction = _instruction(language, brief.goal, target, other=turn.is_bare)
    start = _start(language, brief, material, shown)
    if language == "sql" and run.request.replay and (openings := run.request.replay.openings):
        start = openings[turn.use % len(openings)]
        if not run.caller.info.profile.continues_prefill:
            instruction += f" Begin it with: {start}"
    messages = conversation(brief, material.texts, instruction, turn, shown, material.pointers)
    request = turn.request(messages, _TOKENS[language], f"```{language}\n{start}", ["\n```"])
    # Code of that length has gone astray, unless it holds what it is to write.
    may_go_on = language == "python" and brief.goal.wants_change
    text, surprise = ask(run, "script", request, may_go_on=may_go_on)
    code, given = code_block(text)
    code = _in_this_folder(code, brief, shown)
    pattern = "".join(each.example.text for each in shown if not each.example.source)
    draft = Draft(reply=fenced(code, given or language), pattern=pattern, surprise=surprise)
    return code, given, replace(draft, sources=sources_of(shown))


def _in_this_folder(code: str, brief: Brief, shown: list[Shown]) -> str:
    """A model copies the example's folder, above all where the goal names none."""
    meant, there = brief.goal.folders or (".",), {p.partition("/")[0] for p in brief.folder.files}
    theirs = {name for each in shown for name in each.example.goal.folders}
    copied = [name for name in theirs - there if not mentions(brief.task, name)]
    return with_strings(code, dict.fromkeys(copied, meant[0])) if len(meant) == 1 else code


def query(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    draft, scripts = Draft(), []
    for target in brief.goal.new if brief.goal.wants_change else ("",):
        sql, given, draft = _written(run, brief, material, turn, "sql", target)
        if given in ("python", "py"):
            return run_script(run, brief, material, sql, draft)
        # A query names its sum as it likes, but the user's check goes by one name.
        totals = (
            c for c in run.request.done_when if isinstance(c, TotalMatches) and c.path == target
        )
        total = next((check.column for check in totals), None) or ""
        draft = run_query(run, brief, material.tables, sql, draft, target, total)
        scripts.append(draft.script)
        if not (draft.outcome and draft.outcome.ok):
            break
    return _with_hints(replace(draft, script="\n".join(scripts)), brief, material)


def script(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    code, given, draft = _written(run, brief, material, turn, "python")
    if given in _SHELLS:
        return run_shell(run, brief, code, draft)
    if given in ("sql", "sqlite") and not brief.goal.wants_change:
        return _with_hints(run_query(run, brief, material.tables, code, draft), brief, material)
    return _with_hints(run_script(run, brief, material, code, draft), brief, material)


def shell(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    code, given, draft = _written(run, brief, material, turn, "bash")
    if given in ("python", "py"):
        return run_script(run, brief, material, code, draft)
    return _with_hints(run_shell(run, brief, code, draft), brief, material)


def _with_hints(draft: Draft, brief: Brief, material: Material) -> Draft:
    if not (draft.outcome and draft.outcome.ok):
        return draft
    problems = islice(_overlooked(draft, brief, material), 1)
    return replace(draft, results=(*draft.results, *(hint(_USES_THE_DATA, p) for p in problems)))


def _overlooked(draft: Draft, brief: Brief, material: Material) -> Iterator[str]:
    """What the goal spells out and the code has no trace of, and the other way round."""
    assert draft.outcome
    goal, code = brief.goal, f"{draft.script}\n{draft.reply}".casefold()
    named = [path for path in material.tables if path in goal.files]
    if named and not draft.outcome.read and not any(path.casefold() in code for path in named):
        yield msg("It never reads {path}.", path=named[0])
    if material.values and not any(value.casefold() in code for value in material.values):
        yield msg("It ignores that {fact}.", fact=material.pointers.splitlines()[0])
    if [draft.answer] == [*material.values]:
        yield msg("It only repeats the question.")
    taught = [example.solution for example in brief.examples if example.source]
    known = set(map(stem, words(" ".join([brief.task, *taught]))))
    for cell in material.samples:
        is_picked = f"'{cell}'" in draft.reply or f'"{cell}"' in draft.reply
        if is_picked and words(cell) and known.isdisjoint(map(stem, words(cell))):
            yield msg("It picks {cell!r}, which the goal does not mention.", cell=cell)
    if not any(is_table(source.path or "") for source in material.sources):
        quoted = [text for _, text in quotations(goal.text)]
        paths = [folder for folder in goal.folders if f"{folder}/" in goal.text]
        for name in (*quoted, *paths):
            if not set(words(name)) <= set(words(code)):
                yield msg("The goal names {name}, which the code lacks.", name=name)


QUERY = Strategy(msg("Query"), gather, query, exact=True, alternates=True, suits=_for_a_query)
SCRIPT = Strategy(msg("Script"), gather, script, exact=True, alternates=True)
SHELL = Strategy(
    msg("Shell command"),
    gather,
    shell,
    exact=True,
    suits=lambda run, brief, material: (
        run.sandbox.confined
        and bool(brief.folder.files)
        and not any(is_table(source.path or "") for source in material.sources)
    ),
)
