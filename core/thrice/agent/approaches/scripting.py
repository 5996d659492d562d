"""Attempts made by a Python script that the model writes."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from thrice.agent.approaches import script_checks
from thrice.agent.approaches.base import Draft, Turn
from thrice.agent.approaches.loading import Inputs, is_lines
from thrice.agent.checks import missing_input
from thrice.agent.checks.python_source import printing_its_result, with_missing_imports
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import paragraphs, prompt
from thrice.agent.execution.replies import code_block, finished_text, without_float_noise
from thrice.agent.routing import missing_file
from thrice.events import CheckResult
from thrice.text import cut_middle
from thrice.workspace import Outcome

Style = Literal["plain", "loaded", "pattern", "listed"]
_ANSWER_TOKENS = 2000


def script(run: RunContext, brief: Brief, turn: Turn, style: Style) -> Draft:
    """The styles start differently, so that they seldom make the same mistake."""
    inputs, changing = Inputs(brief), brief.route.wants_changes
    preamble = ""
    if style == "loaded" or inputs.needs_preamble:
        preamble = inputs.preamble(as_frames=style == "loaded")
    if style == "pattern":
        loading = inputs.preamble(as_frames=False).partition("\n")[0]
        preamble = f"import re\n{loading}\nfound = re.findall(r"
    if style == "listed":
        found = f"glob.glob({brief.pattern!r}, recursive=True)"
        preamble = f"import glob\nimport os\nimport shutil\nfiles = sorted({found})\n"
    instruction = prompt("script_change" if changing else "script_answer")
    # Sample lines can mislead a count, so one style does without them.
    blind = not (preamble or changing) and all(map(is_lines, brief.inputs))
    task = brief.task(instruction, turn.feedback, material=[brief.listing] if blind else None)
    # Only one attempt sees the example, so that a second solution stays independent of it.
    worked = brief.worked_in("python") if style == "plain" and not turn.use else []
    messages = [*brief.route.opening, *worked, task]
    request = turn.request(messages, 500, f"```python\n{preamble}", ("\n```",))
    reply = run.caller.ask("script", request)
    code = code_block(finished_text(reply))
    if not reply.prefilled and inputs.needs_preamble:
        code = paragraphs(inputs.preamble(as_frames=style == "loaded"), code)
    inputs = Inputs(brief, code)
    code = with_missing_imports(inputs.wired(code if changing else printing_its_result(code)))
    return run_script(run, brief, inputs, code, preamble, own_python=inputs.needs_preamble)


def saved(run: RunContext, brief: Brief, _: Turn, code: str) -> Draft:
    """The script was written for outputs that were not there yet."""
    outputs = {path: run.workspace.resolve(path) for path in brief.route.new}
    for file in filter(Path.is_file, outputs.values()):
        file.unlink()
    inputs = Inputs(brief, code)
    code = inputs.wired(code)
    draft = run_script(run, brief, inputs, code, code, own_python=inputs.needs_preamble)
    unwritten = [
        verdict("Writes its result", f"{path} was not written.")
        for path, file in outputs.items()
        if not file.is_file()
    ]
    return replace(draft, may_change=brief.route.new, results=(*draft.results, *unwritten))


def run_script(
    run: RunContext,
    brief: Brief,
    inputs: Inputs,
    code: str,
    preamble: str = "",
    *,
    own_python: bool,
) -> Draft:
    changing = brief.route.wants_changes
    outcome = run.run_script(code, inputs.files(), own_python=own_python)
    summary = "Ran a script" if outcome.ok else "Ran a script, which failed"
    run.recorder.step(summary, ok=outcome.ok, script=code, output=outcome.output)
    _give_up_if_input_is_missing(brief, outcome)
    answer = "" if changing else without_float_noise(outcome.stdout.strip())
    answer = cut_middle(answer, _ANSWER_TOKENS)
    results = [
        *script_checks.misread_tables(inputs, code),
        *script_checks.edit_saved_elsewhere(brief, run.workspace),
    ]
    signs: tuple[CheckResult, ...] = ()
    if outcome.ok:
        results += script_checks.judge_result(brief, run.workspace, inputs, code, answer)
        signs = script_checks.suspect_result(brief, inputs, code, preamble, answer)
    doubts = inputs.doubts(code)
    return Draft(answer, code, outcome, results=tuple(results), suspicions=signs, doubts=doubts)


def _give_up_if_input_is_missing(brief: Brief, outcome: Outcome) -> None:
    """Another attempt could get past it only by inventing the file. Beside an input that is
    there, the last file named is the output, which a script may have read by mistake."""
    path = missing_input(brief.goal, brief.folder.files, outcome)
    if path and (path in brief.route.new[:-1] or not brief.route.named):
        raise missing_file(path, brief.folder.files)
