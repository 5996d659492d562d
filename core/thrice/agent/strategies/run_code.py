"""Running an attempt's code, and mending the slips that need no model."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from thrice.agent.checks.python_source import parsed, strings_in
from thrice.agent.checks.verdicts import hint
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import MOST_NAMED, Material, files_covered
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import missing_file
from thrice.agent.execution.replies import without_float_noise
from thrice.agent.goal.file_kinds import mentions, name_of, suffix_of
from thrice.agent.goal.outputs import Form
from thrice.agent.strategies.base import Draft
from thrice.agent.strategies.splicing import with_missing_imports, without_unused_imports
from thrice.documents import is_packed, is_table
from thrice.errors import InputError
from thrice.events import CheckResult, Coverage
from thrice.helpers.rows import Rows, cell_text
from thrice.helpers.sql import Stored
from thrice.helpers.sql_names import letters_of, near_miss
from thrice.messages import msg, sentences
from thrice.text import cut_middle
from thrice.workspace import Outcome

MISREAD = msg("Tables are read right")
_ANSWER_TOKENS = 2000
_MOST_MENDS = 3
_MOST_EXAMINED = 20  # tables
_NO_KEY = re.compile(r"KeyError: \W*(?:Column not found: |Worksheet )?(.+?)(?:'| does not exist)")
_NO_FILE = re.compile(r"FileNotFoundError: .*: '([^'\n]+)'\s*$")
_WRITES = re.compile(r"""["'][wax][bt+]*["']|write|save|\.to_|move|copy|rename""")
_READS_AS_THRICE = re.compile(r"\b(?:read_csv|read_excel|read_table|edit_table|query)\b")
_OWN_LAYOUT = re.compile(r"read_csv\(.*\b(?:header|skip\w+|names|dtype|converters) *=")
_PLAIN_GROUPS = re.compile(r"(?i)SELECT ([^(]*?) FROM .* GROUP BY (.*?)(?: HAVING| ORDER| LIMIT|$)")


def run_query(
    run: RunContext,
    brief: Brief,
    paths: Sequence[str],
    sql: str,
    draft: Draft,
    target: str = "",
    total: str = "",
) -> Draft:
    """In this process, where SQLite allows it nothing but to read. `target` gets the rows."""
    run.meter.before_step()
    run.recorder.phase("running")
    database, form = brief.folder.database(paths), brief.goal.form or Form("")
    try:
        ran, rows = database.run(sql, run.settings.script_seconds, lambda: run.stop.is_set)
        if not any(cell is not None for row in rows.rows for cell in row):
            raise InputError(msg("The query found no rows."))
        header = _headings(brief, database.tables, rows) if brief.goal.form else []
        if target:
            run.workspace.write(target, rows.named(header, total).rendered(target, *form[1:]))
    except InputError as error:
        run.stop.raise_if_set()
        run.recorder.step(
            msg("Ran a query, which failed"), ok=False, script=sql, output=error.cause
        )
        return replace(draft, outcome=Outcome(1, stderr=error.cause))
    answer = cut_middle(str(rows), _ANSWER_TOKENS)
    run.recorder.step(msg("Ran a query"), script=ran, output=answer)
    used = {stored.path: stored.name for stored in database.tables if mentions(ran, stored.name)}
    tables = ", ".join(f"{name}={path!r}" for path, name in used.items())
    call = (
        f"query({sql.strip()!r}, {tables})"
        if all(map(_is_keyword, used.values()))
        else f"query({sql.strip()!r}, *{list(used)!r})"
    )
    given = {"header": header, "total": total, "chart": form.chart, "total_row": form.total_row}
    options = "".join(f", {name}={value!r}" for name, value in given.items() if value)
    call = f"{call}.save({target!r}{options})" if target else f"print({call})"
    hints: tuple[CheckResult, ...] = ()
    if (groups := _PLAIN_GROUPS.match(ran)) and groups[1].count(",") > groups[2].count(","):
        # Where other databases refuse, SQLite takes the value of any one row of the group.
        hints = (
            hint(msg("The result is plausible"), msg("A column is neither grouped nor summed.")),
        )
    script = f"from thrice.helpers import query\n{call}"
    draft = replace(
        draft, script=script, results=hints, rows=_gist(rows) if brief.goal.form else ""
    )
    return _concluded(brief, draft, Outcome(0, "" if target else answer, read=tuple(used)), ran)


def _headings(brief: Brief, tables: Sequence[Stored], rows: Rows) -> list[str]:
    """A name that the query made up, such as total_units, is spelled for people."""
    real = {name for table in tables for name in table.names}

    def spelled(name: str) -> str:
        if name in real or mentions(brief.task, name) or not name.isidentifier():
            return name
        parts = filter(None, re.split(r"_+|(?<=[a-z])(?=[A-Z])", name))
        text = " ".join(part if part.isupper() else part.lower() for part in parts)
        return text[:1].upper() + text[1:]

    return list(map(spelled, rows.columns))


def _gist(rows: Rows) -> str:
    """Without the headings and the order, in which two right queries may differ."""
    cells = ([_rounded(c) if isinstance(c, float) else c for c in row] for row in rows.rows)
    return "; ".join(sorted(", ".join(map(cell_text, row)) for row in cells))


def _rounded(number: float) -> float:
    return round(number, 2 if abs(number) >= 1 else 6)


def _is_keyword(name: str) -> bool:
    return parsed(f"f({name}=0)") is not None


def run_script(run: RunContext, brief: Brief, material: Material, code: str, draft: Draft) -> Draft:
    """The model's script, run again while its error is a near miss of a real name."""
    tables = brief.folder.database(material.tables).tables
    real = {safe: name for table in tables for name, safe in table.names.items()}
    code = with_strings(
        code, {safe: name for safe, name in real.items() if safe not in real.values()}
    )
    code = re.sub(r"(?m)^from (?:th|tr)\w*\.helpers? import", "from thrice.helpers import", code)
    code = with_missing_imports(code if brief.goal.wants_change else _printing(code))
    if brief.goal.wants_change and "plt." in code and "save" not in code:
        picture = next((p for p in brief.goal.new if suffix_of(p) in ("png", "svg")), "chart.png")
        if picture not in brief.folder.files:  # there is no screen to show it on
            code += f"\nplt.savefig({picture!r}, bbox_inches='tight')"
    for _ in range(_MOST_MENDS):
        draft = run_as_it_is(run, brief, code, draft)
        assert draft.outcome
        if (mended := _mended(brief, tables, code, draft.outcome)) == code:
            break
        run.workspace.restore(brief.folder.start)
        code = mended
    return _saved_if_only_printed(run, brief, draft)


def run_as_it_is(run: RunContext, brief: Brief, code: str, draft: Draft) -> Draft:
    outcome = run.run_script(code)
    summary = msg("Ran a script") if outcome.ok else msg("Ran a script, which failed")
    run.recorder.step(summary, ok=outcome.ok, script=code, output=outcome.output)
    draft = _concluded(brief, replace(draft, script=code), outcome, code)
    if set(filter(is_table, outcome.read)) <= set(run.workspace.changes(brief.folder.start).paths):
        # A table that is edited as text loses nothing by it, and the diff shows the rest.
        results = tuple(each for each in draft.results if each.name != MISREAD)
        doubts, _ = table_doubts(brief, outcome.read, code, is_edit=True)
        return replace(draft, results=results, doubts=doubts if outcome.ok else ())
    return draft


def run_shell(run: RunContext, brief: Brief, command: str, draft: Draft) -> Draft:
    outcome = run.run_command(command)
    if outcome.ok and outcome.stderr.strip():  # a pipe hides the exit code of what failed in it
        outcome = replace(outcome, exit_code=1)
    summary = msg("Ran a command") if outcome.ok else msg("Ran a command, which failed")
    run.recorder.step(summary, ok=outcome.ok, script=command, output=outcome.output)
    read = tuple(path for path in brief.folder.visible[:5000] if path in command)
    return _saved_if_only_printed(
        run, brief, _concluded(brief, draft, replace(outcome, read=read), command)
    )


def _concluded(brief: Brief, draft: Draft, outcome: Outcome, code: str) -> Draft:
    answer = cut_middle(without_float_noise(outcome.stdout.strip()), _ANSWER_TOKENS)
    draft = replace(draft, answer=answer if outcome.ok else "", outcome=outcome)
    doubts, hints = table_doubts(brief, outcome.read, code) if outcome.ok else ((), ())
    opened = set(outcome.read)
    read = [path for path in brief.folder.visible if path in opened]
    endings = set(map(suffix_of, read))
    like = [path for path in brief.folder.visible if suffix_of(path) in endings]
    coverage = files_covered(read, brief.goal.files or like) if read else ()
    seen, hidden = outcome.missed
    if hidden:
        left, total = hidden[:MOST_NAMED], seen + len(hidden)
        coverage += (Coverage(verb="saw", done=seen, total=total, left=left),)
    return replace(draft, doubts=doubts, results=(*draft.results, *hints), coverage=coverage)


def table_doubts(
    brief: Brief, read: Sequence[str], code: str, is_edit: bool = False
) -> tuple[tuple[str, ...], tuple[CheckResult, ...]]:
    """What the reader knows against a figure from these files, and a hint if they were misread."""
    doubts, hints = list[str](), list[CheckResult]()
    paths = [path for path in read if is_table(path) and path in brief.folder.files]
    for path in paths[:_MOST_EXAMINED]:
        try:
            tables = brief.folder.database([path]).tables
        except InputError as error:
            doubts.append(msg("{path}: {text}", path=path, text=error.cause))
            continue
        cautions = [text for table in tables for text in _cautions(table, code, is_edit)]
        doubts += [msg("{path}: {text}", path=path, text=text) for text in cautions]
        awkward = tables and not is_packed(path) and not tables[0].table.is_plain
        if (
            awkward
            and (_OWN_LAYOUT.search(code) or not _READS_AS_THRICE.search(code))
            and not code.upper().startswith(("SELECT", "WITH"))
        ):
            problem = msg(
                "{path} is not a plain table, and only read_csv with no options allows for that.",
                path=path,
            )
            hints.append(hint(MISREAD, sentences(problem, *tables[0].table.notes[:1])))
    if len(paths) == 1 and not brief.goal.files and (twins := _twins(brief, paths[0])):
        doubts.append(
            msg(
                "Only {path} was used. The same columns are in: {paths}.",
                path=paths[0],
                paths=", ".join(twins),
            )
        )
    return tuple(dict.fromkeys(doubts)), tuple(hints[:1])


def _cautions(stored: Stored, code: str, is_edit: bool) -> Iterator[str]:
    def uses(column: str | None) -> bool:
        return bool(column and (mentions(code, column) or mentions(code, stored.names[column])))

    by_position = not (is_edit or any(map(uses, stored.names)))
    for caution in stored.table.cautions:
        applies = not caution.column or by_position or uses(caution.column)
        if applies and not uses(caution.split_by):
            yield caution.text


def _twins(brief: Brief, path: str) -> list[str]:
    """A goal that names no file may mean all the tables of one kind."""
    folder, twins = brief.folder, []
    for other in [each for each in folder.visible if is_table(each)][:_MOST_EXAMINED]:
        with suppress(InputError):
            one, two = ([t.names for t in folder.database([p]).tables] for p in (path, other))
            if other != path and one == two:
                twins.append(other)
    return twins


def _saved_if_only_printed(run: RunContext, brief: Brief, draft: Draft) -> Draft:
    """Asked for a result in a file, a small model often prints it."""
    goal = brief.goal
    is_text = len(goal.new) == 1 and suffix_of(goal.new[0]) == "txt"
    if not (is_text and goal.wants_change and draft.answer and draft.outcome):
        return draft
    if not run.workspace.changes(brief.folder.start):
        run.workspace.write(goal.new[0], draft.outcome.stdout.encode())
        run.recorder.step(msg("Saved what it printed as {new_path}", new_path=goal.new[0]))
        redirect = f"import sys\nsys.stdout = open({goal.new[0]!r}, 'w')\n"
        return replace(draft, script=draft.script and redirect + draft.script)
    return draft


def _mended(brief: Brief, tables: Sequence[Stored], code: str, outcome: Outcome) -> str:
    if key := _NO_KEY.search(outcome.stderr):
        names = [n for t in tables for n in (*t.names, *t.table.sheets)]
        return with_strings(code, {key[1]: near_miss(key[1], names) or key[1]})
    if "ImportError" in outcome.stderr or "ModuleNotFoundError" in outcome.stderr:
        return without_unused_imports(code)
    if not (missing := _NO_FILE.search(outcome.stderr)):
        return code
    path, goal, files = missing[1], brief.goal, brief.folder.files
    failing = "".join(re.findall(r'File "script.py".*\n(.*)', outcome.stderr)[-1:])
    # Writing into a folder that is not there fails in the same words as reading.
    is_writing, above = _WRITES.search(failing), str(PurePosixPath(path).parent)
    is_in_a_subfolder = above != "." and ".." not in path and not path.startswith("/")
    if is_writing and is_in_a_subfolder:
        making = f"import os\nos.makedirs({above!r}, exist_ok=True)\n"
        if making not in code and mentions(goal.text, name_of(above)):
            return making + code
    may_be_the_result = goal.files and goal.new[-1:] == (path,)
    if path in goal.new and not (is_writing or may_be_the_result):
        raise missing_file(path, files)  # another attempt could only invent it
    folders = {each[:end] for each in files for end, sign in enumerate(each) if sign == "/"}
    name = letters_of(name_of(path.rstrip("/")))
    same = [each for each in [*files, *folders] if letters_of(name_of(each)) == name]
    same = [each for each in same if each in (*goal.files, *goal.folders)] or same
    return with_strings(code, {path: same[0]}) if len(same) == 1 else code


def with_strings(code: str, right: dict[str, str]) -> str:
    """Only whole constants change, so a name never becomes code."""

    def respelled(match: re.Match[str]) -> str:
        name = right[match[2]]
        # The same quotes, as it may stand inside an f-string.
        return repr(name) if re.search(r"['\"{}\\\n]", name) else f"{match[1]}{name}{match[1]}"

    wrong = sorted({str(node.value) for node in strings_in(code)} & right.keys())
    pattern = rf"(['\"])({'|'.join(map(re.escape, wrong))})\1"
    return re.sub(pattern, respelled, code) if wrong else code


def _printing(script: str) -> str:
    """Print the last value of a script that was written as if for a notebook."""
    tree = parsed(script)
    if not (tree and tree.body) or "print(" in script:
        return script
    match tree.body[-1]:
        case ast.Expr() as last:
            return "\n".join(
                [*script.split("\n")[: last.lineno - 1], f"print({ast.unparse(last)})"]
            )
        case ast.Assign(targets=[target]):
            return f"{script}\nprint({ast.unparse(target)})"
    return script
