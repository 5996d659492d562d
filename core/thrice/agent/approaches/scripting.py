"""Attempts made by a Python script that the model writes."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from thrice.agent.approaches.base import Draft, Turn, implausible
from thrice.agent.approaches.loading import Inputs, is_lines
from thrice.agent.approaches.oversights import by_day_not_month, not_grouped, unused_value
from thrice.agent.checks import missing_input
from thrice.agent.context.brief import Brief
from thrice.agent.desk import Desk
from thrice.agent.prompts import paragraphs, prompt
from thrice.agent.python_source import printing_its_result, unused_names, with_missing_imports
from thrice.agent.replies import code_block, finished_text, without_float_noise
from thrice.agent.routing import missing_file
from thrice.documents import Table, is_table, parse_table
from thrice.errors import InputError
from thrice.events import CheckResult
from thrice.text import cut_middle
from thrice.workspace import Outcome

Style = Literal["plain", "loaded", "pattern"]
_ANSWER_TOKENS = 2000
_NO_RESULT = re.compile(r"|None|nan|\[\]|Empty DataFrame.*|Series\(\[\].*|<.* at 0x.*", re.DOTALL)


def script(desk: Desk, brief: Brief, turn: Turn, style: Style) -> Draft:
    """The styles start differently, so that they seldom make the same mistake."""
    inputs, changing = Inputs(brief), brief.route.wants_changes
    preamble = ""
    if style == "loaded" or inputs.needs_preamble:
        preamble = inputs.preamble(as_frames=style == "loaded")
    if style == "pattern":
        loading = inputs.preamble(as_frames=False).partition("\n")[0]
        preamble = f"import re\n{loading}\nfound = re.findall(r"
    instruction = prompt("script_change" if changing else "script_answer")
    # Sample lines can mislead a count, so one style does without them.
    blind = not (preamble or changing) and all(map(is_lines, brief.inputs))
    task = brief.task(instruction, turn.feedback, material=[brief.listing] if blind else None)
    # Only one attempt sees the example, so that a second solution stays independent of it.
    worked = brief.worked_in("python") if style == "plain" and not turn.use else []
    messages = [*brief.route.opening, *worked, task]
    request = turn.request(messages, 500, f"```python\n{preamble}", ("\n```",))
    reply = desk.caller.ask("script", request)
    code = code_block(finished_text(reply))
    if not reply.prefilled and inputs.needs_preamble:
        code = paragraphs(inputs.preamble(as_frames=style == "loaded"), code)
    code = with_missing_imports(inputs.wired(code if changing else printing_its_result(code)))
    return run_script(desk, brief, inputs, code, preamble, own_python=inputs.needs_preamble)


def saved(desk: Desk, brief: Brief, _: Turn, code: str) -> Draft:
    """The script was written for outputs that were not there yet."""
    outputs = {path: desk.workspace.resolve(path) for path in brief.route.new}
    for file in filter(Path.is_file, outputs.values()):
        file.unlink()
    inputs = Inputs(brief)
    draft = run_script(desk, brief, inputs, code, code, own_python=inputs.needs_preamble)
    unwritten = [
        CheckResult(name="Writes its result", source="built_in", passed=False, happened=happened)
        for path, file in outputs.items()
        if not file.is_file() and (happened := f"{path} was not written.")
    ]
    return replace(draft, may_change=brief.route.new, results=(*draft.results, *unwritten))


def run_script(
    desk: Desk, brief: Brief, inputs: Inputs, code: str, preamble: str = "", *, own_python: bool
) -> Draft:
    changing = brief.route.wants_changes
    outcome = desk.run_script(code, inputs.files(), own_python=own_python)
    summary = "Ran a script" if outcome.ok else "Ran a script, which failed"
    desk.recorder.step(summary, ok=outcome.ok, script=code, output=outcome.output)
    _give_up_if_input_is_missing(brief, outcome)
    answer = "" if changing else without_float_noise(outcome.stdout.strip())
    results = [_reads_table_right(path) for path in inputs.misread(code)]
    results += _edits_its_file(desk, brief)
    if outcome.ok and not changing:
        results.append(_prints_result(answer))
    answer = cut_middle(answer, _ANSWER_TOKENS)
    tables = [table for sheets in inputs.tables.values() for table in sheets]
    signs: tuple[CheckResult, ...] = ()
    if outcome.ok:
        results += by_day_not_month(brief.goal, code, tables)
        results += not_grouped(brief.goal, _saved_tables(desk, brief))
        unused = unused_value(brief.goal, code, tables)
        signs = implausible(unused) if unused else _suspicions(code, preamble, answer)
    return Draft(
        answer,
        code,
        outcome,
        results=tuple(results),
        suspicions=signs,
        doubts=inputs.doubts(code),
    )


def _suspicions(code: str, preamble: str, answer: str) -> tuple[CheckResult, ...]:
    if unused := unused_names(code) - unused_names(preamble) - {"text", "lines"}:
        return implausible(f"It works out {min(unused)} and never uses it.")
    return implausible("It gives 0, as a search that finds nothing would.") if answer == "0" else ()


def _give_up_if_input_is_missing(brief: Brief, outcome: Outcome) -> None:
    """Another attempt could get past it only by inventing the file. Beside an input that is
    there, the last file named is the output, which a script may have read by mistake."""
    path = missing_input(brief.goal, brief.shelf.files, outcome)
    if path and (path in brief.route.new[:-1] or not brief.route.named):
        raise missing_file(path, brief.shelf.files)


def _saved_tables(desk: Desk, brief: Brief) -> list[Table]:
    tables = []
    for path in filter(is_table, brief.route.new):
        with suppress(InputError):  # other checks report a file that is missing or broken
            tables.append(parse_table(desk.workspace.read(path) or b"", path))
    return tables


def _edits_its_file(desk: Desk, brief: Brief) -> list[CheckResult]:
    """A script may save its edit under a name of its own."""
    route = brief.route
    if route.kind != "edit" or route.new or not route.named:
        return []
    changes = desk.workspace.changes(brief.shelf.start)
    if not changes or any(change.kind != "added" for change in changes):
        return []
    name, happened = "The named file is edited", f"{route.named[0]} was not changed."
    return [CheckResult(name=name, source="built_in", passed=False, happened=happened)]


def _prints_result(answer: str) -> CheckResult:
    return CheckResult(
        name="The script prints a result",
        source="built_in",
        passed=not _NO_RESULT.fullmatch(answer),
        expected="A value that answers the question.",
        happened=f"It printed {answer[:200] or 'nothing'}.",
    )


def _reads_table_right(path: str) -> CheckResult:
    return CheckResult(
        name="Tables are read as Thrice read them",
        source="built_in",
        passed=False,
        expected="The script uses the rows that are already loaded.",
        happened=f"It opens {path} again, which is not a plain table.",
    )
