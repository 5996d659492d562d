"""Which files an edit or a new text goes into, and saving it there."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from thrice.agent.context.brief import Brief
from thrice.agent.context.questions import GOAL_TOKENS, turns
from thrice.agent.context.search import best_files, searchable
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import finished_text
from thrice.agent.goal.file_kinds import PROSE, free_name, suffix_of
from thrice.agent.goal.names import named_paths
from thrice.documents import Decoded, decode_text, is_packed
from thrice.errors import InputError
from thrice.matching import best_first
from thrice.messages import msg
from thrice.models.base import Message, Request
from thrice.text import cut_middle

RENDERED = ("docx", "pdf")
_LARGEST_EDITED = 400_000  # bytes
_ALL = "each of them"
_WHICH = "Which file has to change?"
_NAME_IT = "Give a short file name, with its ending, for the result."
_FILE_NAME = {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,30}[.][a-z]{1,4}$"}


def to_edit(run: RunContext, brief: Brief) -> tuple[str, ...]:
    goal = brief.goal
    named = [path for path in goal.files if _is_editable(brief, path)]
    if not goal.files or not (named or set(goal.files) - brief.checks.protected):
        return tuple((under_check(brief) or _likeliest(brief))[:1])
    return _chosen(run, brief, [*named, *filter(is_writable, goal.new)]) if named else ()


def to_write(run: RunContext, brief: Brief) -> tuple[str, ...]:
    if brief.goal.new:
        return _chosen(run, brief, list(filter(is_writable, brief.goal.new)))
    if made := _just_made(run, brief):
        return made
    if brief.goal.work == "edit":
        return ()
    shown = {
        f"Shorten talk.txt to a Word handout. {_NAME_IT}": '"handout.docx"',
        f"In Word, write to the school that I am ill. {_NAME_IT}": '"absence.docx"',
        f"Jot down a packing list. {_NAME_IT}": '"packing.txt"',
        f"Make the menu as a PDF. {_NAME_IT}": '"menu.pdf"',
    }
    asked = Message("user", f"{cut_middle(brief.goal.text, GOAL_TOKENS)} {_NAME_IT}")
    request = Request((*turns(shown), asked), 40, schema=_FILE_NAME)
    name = re.fullmatch(
        r'\s*"([\w-]+)\.([a-z]+)"\s*', finished_text(run.caller.ask("name", request))
    )
    stem, ending = name.groups() if name else ("text", "md")
    path = free_name(stem, ending, brief.folder.files)
    return (path,) if is_writable(path) else ()


def is_writable(path: str) -> bool:
    """Whether a text can become this kind of file."""
    return suffix_of(path) in RENDERED or not (
        is_packed(path) or suffix_of(path) in ("png", "jpg", "zip", "gz")
    )


def under_check(brief: Brief) -> list[str]:
    """The programs that a failing check runs, imports or fails in, the likeliest first."""
    checks, folder = brief.checks, brief.folder
    modules = re.findall(r"^\s*(?:from|import)\s+([\w.]+)", checks.text, re.MULTILINE)
    endings = tuple(f"/{module.replace('.', '/')}.py" for module in modules)
    named = named_paths(f"{checks.failure}\n{checks.commands}", folder.visible)
    found = [n.path for n in named if n.exists] + [
        p for p in folder.visible if f"/{p}".endswith(endings)
    ]
    found = [path for path in dict.fromkeys(found) if _is_editable(brief, path)]
    ranked = best_first(f"{brief.goal.text} {checks.failure}", list(map(folder.text, found)))
    return list(dict.fromkeys([*(found[place] for place in ranked), *found]))


def save(run: RunContext, brief: Brief, path: str, text: str, folders: Sequence[Path] = ()) -> None:
    """Write text as the file had it: same encoding, line ends and last line end. A document
    takes its pictures from `folders`."""
    before = brief.folder.content(path)
    if suffix_of(path) in RENDERED:
        from thrice.rendering import render_document

        content = render_document(text, suffix_of(path), folders=folders)
    else:
        old = decode_text(before, path) if before else Decoded("\n")
        content = old.encode(text.rstrip("\n") + old.text[len(old.text.rstrip("\n")) :])
    if content == before:
        run.recorder.step(msg("Left {path} as it was", path=path), output=text)
    else:
        run.workspace.write(path, content)
        run.recorder.step(
            msg("Edited {path}", path=path) if before else msg("Wrote {path}", path=path),
            output=text,
        )


def _just_made(run: RunContext, brief: Brief) -> tuple[str, ...]:
    """A reply to a document that Thrice has just written is about that document."""
    before, files = run.request.follows, brief.goal.files
    written = run.services.journal.ending(before).files if before else ()
    is_one = len(files) == 1 and files[0] in written and suffix_of(files[0]) in {*PROSE, *RENDERED}
    return files if is_one else ()


def _likeliest(brief: Brief) -> list[str]:
    plain = [path for path in brief.folder.visible if not is_packed(path)]
    texts = {
        p: text
        for p, text in searchable(brief.folder, brief.goal.text, among=plain).items()
        if text
    }
    found = best_files(texts, brief.goal.text) or (list(texts) if len(texts) == 1 else [])
    return [path for path in found[:5] if _is_editable(brief, path)]


def _is_editable(brief: Brief, path: str) -> bool:
    if (
        path in brief.checks.protected
        or is_packed(path)
        or brief.folder.size(path) > _LARGEST_EDITED
    ):
        return False
    try:
        return brief.folder.text(path) is not None
    except InputError:
        return False


def _chosen(run: RunContext, brief: Brief, paths: list[str]) -> tuple[str, ...]:
    shown = {
        f"Copy the date from a.txt into b.txt. {_WHICH}": '"b.txt"',
        f"Shift the first line of c.md over to d.md. {_WHICH}": json.dumps(_ALL),
    }
    asked = Message("user", f"{cut_middle(brief.goal.text, GOAL_TOKENS)} {_WHICH}")
    options = [*paths, _ALL] if len(paths) > 1 else paths
    chosen = run.caller.choose("target", [*turns(shown), asked], options) if paths else _ALL
    return tuple(paths) if chosen == _ALL else (chosen,)
