"""Choosing the files for a goal, and fitting them into the window."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

from thrice.agent.checks import named_paths
from thrice.agent.context import views
from thrice.agent.context.brief import Brief
from thrice.agent.context.endings import files_of_type, pattern_for
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.calls import tokens_in
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.learning.showing import with_example
from thrice.documents import is_packed, is_table
from thrice.errors import InputError
from thrice.events import ContextChosen, LeftOut
from thrice.models.base import Message
from thrice.privacy import is_private
from thrice.text import count_of, estimate_tokens

_MOST_FOUND_FILES = 3
_MOST_LISTED = 12
_MOST_NAMED_AS_LEFT_OUT = 50
_POINTER_BYTES = 2000  # a file this short that names another may be pointing to it
_REPLY_TOKENS = 600
# Reading is what takes the time on a CPU, and more text makes a small model worse.
_SMALL_MODEL_TOKENS = {"lookup": 350, "calculate": 300, "script": 400, "tool": 350}


def gather(run: RunContext, brief: Brief) -> Brief:
    brief = _with_check_script(brief)
    if of_type := _all_of_one_type(brief):
        brief = replace(brief, pattern=pattern_for(of_type))
    inputs = of_type[:1] or _inputs(brief)  # one is enough to show what they are like
    kind = brief.route.kind
    on_table = bool(inputs) and is_table(inputs[0])
    if on_table and kind == "lookup":
        kind = "calculate"  # code reads a table, not the model
    targets = _targets(run, brief, inputs) if kind == "edit" else ()
    if kind in ("compose", "edit") and any(map(_needs_script, brief.route.new or targets)):
        kind = "script"
    brief = replace(brief, targets=targets)
    brief = replace(brief, route=replace(brief.route, kind=kind), inputs=tuple(inputs))
    if not brief.route.named and kind in ("calculate", "script", "explore"):
        brief = replace(brief, listing=_listing(brief))
    brief = _with_views(run, brief if brief.saved else with_example(run, brief))
    if kind == "calculate" and on_table and brief.route.named:
        _require_named_column(brief)
    _report(run, brief)
    return brief


def _with_check_script(brief: Brief) -> Brief:
    """A script that the check runs is its test, whatever its name, if the goal is about another."""
    checks, about = brief.checks, {*brief.route.named, *brief.route.new}
    scripts = [path for path in _files_in(checks.mentions, brief.folder.files) if path not in about]
    if checks.text or not (about and scripts):
        return brief
    text = brief.folder.content(scripts[0]).decode(errors="replace")
    return replace(brief, checks=replace(checks, text=text))


def _targets(run: RunContext, brief: Brief, inputs: list[str]) -> tuple[str, ...]:
    named = [path for path in inputs if path in brief.route.named]
    if len(named) < 2:
        return tuple(inputs[:1])
    messages = [*brief.route.opening, Message("user", prompt("target"))]
    chosen = run.caller.choose("target", messages, [*named, "each of them"])
    return (chosen,) if chosen in named else tuple(named)


def _require_named_column(brief: Brief) -> None:
    """Asked about a column that is not there, a small model quietly takes another."""
    path = brief.inputs[0]
    columns = [c for each in brief.inputs for t in brief.folder.tables(each) for c in t.columns]
    named = re.search(r"\bthe (?!first|second|third|last)(\w{2,}) column\b", brief.goal, re.I)
    if named and columns and named[1].casefold().removesuffix("s") not in str(columns).casefold():
        raise CannotDo(f"{path} has no column {named[1]!r}.", f"It has: {', '.join(columns)}.")


def _needs_script(path: str) -> bool:
    return is_packed(path) or path.lower().endswith((".png", ".jpg", ".zip"))


def _all_of_one_type(brief: Brief) -> list[str]:
    if brief.route.named or brief.route.kind not in ("calculate", "script"):
        return []
    found = files_of_type(brief.goal, (path for path in brief.folder.files if not is_private(path)))
    folders = {folder for path in found for folder in path.split("/")[:-1]}
    if any(mentions(brief.goal, folder) for folder in folders):
        return []  # it may mean only those, or all but those
    return [] if len(found) == 1 and is_table(found[0]) else found  # a query suits a single table


def _inputs(brief: Brief) -> list[str]:
    route, folder, checks = brief.route, brief.folder, brief.checks
    inputs = [path for path in route.named if path not in checks.protected]
    if route.kind == "tool":
        return inputs
    if route.kind == "lookup":
        pointing = [folder.content(path) for path in inputs]
        text = b"\n".join(c for c in pointing if len(c) < _POINTER_BYTES).decode(errors="ignore")
        inputs += _files_in(text, folder.files)[:_MOST_FOUND_FILES]
    elif not inputs and route.kind == "edit":
        inputs = _under_check(brief)
    recalled = route.kind == "chat" and (brief.memories or brief.corrections)
    if not (inputs or recalled) and (route.kind != "compose" or not route.new):
        found = folder.search(brief.goal, _MOST_FOUND_FILES + len(checks.protected))
        inputs = [path for path in found if path not in checks.protected][:_MOST_FOUND_FILES]
    visible = [path for path in folder.files if path not in folder.unread and not is_private(path)]
    needs_a_file = route.kind == "edit" or (route.kind == "lookup" and not brief.memories)
    if not inputs and needs_a_file and len(visible) <= _MOST_FOUND_FILES:
        inputs = [path for path in visible if path not in checks.protected]
    return list(dict.fromkeys(inputs))


def _under_check(brief: Brief) -> list[str]:
    """The program that a check runs, imports or fails in."""
    checks, files = brief.checks, brief.folder.files
    modules = re.findall(r"^\s*(?:from|import)\s+([\w.]+)", checks.text, re.MULTILINE)
    endings = tuple(f"/{module.replace('.', '/')}.py" for module in modules)
    imported = [path for path in files if f"/{path}".endswith(endings)]
    mentioned = _files_in(f"{checks.failure}\n{checks.mentions}", files)
    found = [path for path in dict.fromkeys(mentioned + imported) if path not in checks.protected]
    texts = [brief.folder.content(path).decode(errors="ignore") for path in found]
    ranked = [found[i] for i in best_first(f"{brief.goal} {checks.failure}", texts)]
    return list(dict.fromkeys(ranked + found))[:_MOST_FOUND_FILES]


def _files_in(text: str, files: list[str]) -> list[str]:
    return [p.path for p in named_paths(text, files) if p.exists and not is_private(p.path)]


def _listing(brief: Brief) -> str:
    files = [path for path in brief.folder.files if not is_private(path)]
    if len(files) <= _MOST_LISTED:
        return f"Files in the current folder: {', '.join(files)}" if files else ""
    ranked = [files[index] for index in best_first(brief.goal, files)[: _MOST_LISTED // 2]]
    shown = list(dict.fromkeys([*ranked, *files]))[:_MOST_LISTED]
    endings = Counter(PurePosixPath(path).suffix or "other" for path in files).most_common(5)
    counts = ", ".join(f"{count} {ending}" for ending, count in endings)
    return (
        f"The current folder has {count_of(len(files), 'file')} ({counts}): {', '.join(shown)}, …"
    )


def _with_views(run: RunContext, brief: Brief) -> Brief:
    kind = brief.route.kind
    # A saved script runs with no model, and so without Ollama.
    window = (
        (run.settings.context_tokens or 4096) if brief.saved else run.caller.info.context_tokens
    )
    spare = (
        window
        - tokens_in(
            [
                *brief.route.opening,
                *brief.worked_in("sql"),
                *brief.worked_in("python"),
                brief.task(),
            ]
        )
        - _REPLY_TOKENS
    )
    budget = min(spare, window // 2)
    if brief.saved or not run.caller.is_strong:
        budget = min(budget, _SMALL_MODEL_TOKENS.get(kind, budget))
    shown: list[views.View] = []
    for place, path in enumerate(brief.inputs):
        share = budget // min(len(brief.inputs) - place, _MOST_FOUND_FILES)
        try:
            if share > 20:
                shown.append(_view(brief, path, share))
                budget -= estimate_tokens(shown[-1].text)
            else:
                brief.folder.unread[path] = "there was no room for it"
        except InputError as error:
            # A script can still move or copy a file that cannot be read.
            if path in brief.route.named and (kind != "script" or is_table(path)):
                raise CannotDo(error.cause, error.remedy) from error
            brief.folder.unread[path] = error.cause
    return replace(brief, views=tuple(shown))


def _view(brief: Brief, path: str, tokens: int) -> views.View:
    kind = brief.route.kind
    if kind in ("calculate", "script", "explore"):
        return views.shape(brief.folder, path, brief.goal, tokens)
    query = brief.goal.replace(path, " ")
    only_matches = kind == "lookup" or path not in brief.route.named
    return views.reading(brief.folder, path, query, tokens, only_matches=only_matches)


def _report(run: RunContext, brief: Brief) -> None:
    shown = {view.sources[0].path or "": view.left_out for view in brief.views}
    reasons = {path: why for path, why in (brief.folder.unread | shown).items() if why}
    for path in brief.folder.files[: _MOST_NAMED_AS_LEFT_OUT * 2]:
        if path not in shown:
            by_check = path in brief.checks.protected
            reasons.setdefault(
                path, "part of your check" if by_check else "not needed for the goal"
            )
    left_out = [LeftOut(path=path, why=why) for path, why in reasons.items()]
    run.recorder.record(
        ContextChosen(
            goal=run.recorder.goal,
            sources=brief.sources,
            total_files=len(brief.folder.files),
            left_out=tuple(left_out[:_MOST_NAMED_AS_LEFT_OUT]),
        )
    )
    if brief.memories:
        run.recorder.step(f"Recalled {count_of(len(brief.memories), 'memory', 'memories')}")
    for view in brief.views:
        run.recorder.step(view.summary, output=view.text)
