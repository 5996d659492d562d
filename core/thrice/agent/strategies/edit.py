"""A change to a text, which the model writes again: whole, or a part at a time."""

import re
from dataclasses import replace

from thrice.agent.checks.python_source import parsed
from thrice.agent.checks.verdicts import hint
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material, View
from thrice.agent.context.passages import all_of
from thrice.agent.context.questions import odds_of_everywhere
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import file_text, with_spacing_of
from thrice.agent.goal.file_kinds import PROSE, is_code, suffix_of
from thrice.agent.learning.compliance import mended
from thrice.agent.strategies import code
from thrice.agent.strategies.base import Draft, Shown, Strategy, Turn, ask, conversation, fenced
from thrice.agent.strategies.targets import save, to_edit
from thrice.agent.strategies.write import language_of, write_file
from thrice.documents import is_packed, is_table
from thrice.errors import BadReply, InputError
from thrice.events import Coverage, Source
from thrice.matching import best_first
from thrice.messages import msg
from thrice.text import estimate_tokens

_WHOLE_TOKENS = 400  # a longer text is edited in parts
_PART_TOKENS = 220
_WHOLE = "Write the whole file again with this change made, in a code block."
_PART = "Write this part again with this change made, in a code block."


def gather(run: RunContext, brief: Brief) -> Material:
    if not (targets := to_edit(run, brief)):
        return Material()
    others = [p for p in brief.goal.files if p not in (*targets, *brief.checks.protected)]
    # A song or an archive may be named only to be spoken of.
    binary = {path: why for path in others if (why := _why_not_text(brief, path))}
    material = all_of(run, brief, [path for path in others if path not in binary])
    material = replace(material, doubts=(*material.doubts, *binary.values()))
    views = [
        View(
            "",
            Source(kind="file", path=path),
            msg("Read {path}: {count:line|lines}", path=path, count=len(lines)),
        )
        for path in targets
        if (lines := brief.folder.text(path).splitlines())
    ]
    return replace(material, views=(*material.views, *views), targets=targets, coverage=())


def _why_not_text(brief: Brief, path: str) -> str:
    """Empty for a document or a table, as no edit should go on without one that was named."""
    try:
        if not (is_packed(path) or is_table(path)):
            brief.folder.text(path)
    except InputError as error:
        return error.cause
    return ""


def edit(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    folder, drafts = brief.folder, []
    for path in material.targets:
        others = [p for p in material.targets if p != path and p in folder.files]
        texts = [*material.texts, *(_shown(p, folder.text(p)) for p in others)]
        alone = turn if len(material.targets) == 1 else replace(turn, repairs=False)
        if path not in folder.files:
            drafts.append(write_file(run, brief, texts, alone, path))
        elif suffix_of(path) == "py" and parsed(folder.text(path)):
            drafts.append(code.rewrite(run, brief, texts, alone, path))
        else:
            drafts.append(_edit_text(run, brief, texts, alone, path, bool(others)))
    changed = run.workspace.changes(folder.start).paths
    left = [path for path in material.targets if changed and path not in changed]
    hints = [
        hint(msg("Named files are written"), msg("{path} was not changed.", path=path))
        for path in left
    ]
    return replace(
        drafts[-1],
        results=tuple(hints),
        doubts=tuple(doubt for draft in drafts for doubt in draft.doubts),
        coverage=tuple(part for draft in drafts for part in draft.coverage),
    )


def _edit_text(
    run: RunContext, brief: Brief, texts: list[str], turn: Turn, path: str, is_one_of_several: bool
) -> Draft:
    parts = _parts(brief.folder.text(path))
    if len(parts) == 1:
        instruction = (
            _WHOLE.replace("the whole file", f"all of {path}") if is_one_of_several else _WHOLE
        )
        text, draft = _rewritten(run, brief, texts, turn, path, parts[0], instruction)
        save(run, brief, path, mended(run, brief, turn.findings, text, path))
        return draft
    failed_at = re.findall(rf'{re.escape(path)}(?:",)? line ([1-9]\d*)', brief.checks.failure)
    everywhere = 0 if failed_at else odds_of_everywhere(run, brief)
    chosen = (
        range(len(parts)) if everywhere > 0.5 else [_likeliest(brief, parts, path, failed_at, turn)]
    )
    seconds, done, turn = run.caller.budget_left[1], 0, replace(turn, repairs=False)
    for place in chosen:
        if run.caller.budget_left[1] < seconds * 0.15:
            break
        try:
            text = _rewritten(run, brief, texts, turn, path, parts[place], _PART)[0]
        except BadReply:
            continue
        # Of many parts, one that came back as a scrap is better left as it was.
        if len(chosen) == 1 or len(text) * 3 > len(parts[place]):
            parts[place], done = text, done + 1
    save(run, brief, path, mended(run, brief, turn.findings, "".join(parts), path))
    covered = Coverage(verb="edited", done=done, total=len(parts), of=path)
    is_short = done < len(parts) and everywhere > 0.3
    return Draft(coverage=(covered,), doubts=(covered.describe(),) if is_short else ())


def _rewritten(
    run: RunContext,
    brief: Brief,
    texts: list[str],
    turn: Turn,
    path: str,
    part: str,
    instruction: str,
) -> tuple[str, Draft]:
    old = part.strip("\n")
    shown = _shown(path, old, "Part of" if instruction == _PART else "File")
    failure = (
        [f"Now it fails:\n{brief.checks.failure}"]
        if brief.checks.commands and brief.checks.failure
        else []
    )
    messages = conversation(
        brief, [*texts, shown, *failure], instruction, turn, _example(brief, path)
    )
    stop_at = [] if "```" in old or suffix_of(path) in ("md", "markdown") else ["\n```"]
    request = turn.request(
        messages, estimate_tokens(old) * 2 + 200, f"```{language_of(path)}\n", stop_at
    )
    reply, surprise = ask(run, "write", request)
    new = with_spacing_of(old, file_text(reply, old, is_prose=suffix_of(path) in PROSE))
    around = part.partition(old) if old else ("", "", part)
    draft = Draft(
        reply=fenced(new, language_of(path)), surprise=surprise if is_code(path) else None
    )
    return around[0] + new + around[2], draft


def _shown(path: str, text: str, heading: str = "File") -> str:
    return f"{heading} {path}:\n{fenced(text.strip(chr(10)), language_of(path))}"


def _parts(text: str) -> list[str]:
    """They join up to the text. Each ends with a paragraph if it can, or else with a line."""
    if estimate_tokens(text) <= _WHOLE_TOKENS:
        return [text]
    parts = [""]
    for paragraph in re.split(r"(?<=\n\n)(?!\n)", text):
        is_long = estimate_tokens(paragraph) > _PART_TOKENS
        for piece in paragraph.splitlines(keepends=True) if is_long else [paragraph]:
            if parts[-1].strip() and estimate_tokens(parts[-1] + piece) > _PART_TOKENS:
                parts.append("")
            parts[-1] += piece
    return parts


def _likeliest(brief: Brief, parts: list[str], path: str, failed_at: list[str], turn: Turn) -> int:
    """The part that a check failed in, or that shares most words with the goal, or the last."""
    lines = 0
    for place, part in enumerate(parts):
        if failed_at and (lines := lines + part.count("\n")) >= int(failed_at[-1]):
            return place
    matches = best_first(brief.goal.text.replace(path, " "), parts, 0.8) or [len(parts) - 1]
    return matches[turn.use % len(matches)]


def _example(brief: Brief, path: str) -> list[Shown]:
    for example in brief.examples:
        names = list(example.contents)
        if example.method == "edit" and len(names) == 1 and is_code(names[0]) == is_code(path):
            solution = fenced(example.solution, language_of(names[0]))
            return [
                Shown(example, [_shown(names[0], example.files.text(names[0]))], _WHOLE, solution)
            ]
    return []


def afresh(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    return code.afresh(run, brief, turn, material.targets[0])


def _has_a_suspect(run: RunContext, brief: Brief, material: Material) -> bool:
    """Only a check can tell whether a function that was written anew is any better."""
    python = [p for p in material.targets if suffix_of(p) == "py" and p in brief.folder.files]
    is_checked = brief.checks.commands and brief.checks.failure
    return bool(
        is_checked and len(material.targets) == 1 and python and code.suspects(brief, python[0])
    )


EDIT = Strategy(
    msg("Edit the text"),
    gather,
    edit,
    suits=lambda run, brief, material: bool(material.targets),
    stint=3,
)
AFRESH = Strategy(msg("Start afresh"), gather, afresh, suits=_has_a_suspect, stint=3)
