"""A new text, which the model writes itself."""

import re
from dataclasses import replace
from urllib.parse import unquote

from thrice.agent.checks.figures import numbers_in, unsourced_figures
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material, View
from thrice.agent.context.passages import whole
from thrice.agent.context.questions import odds_of_converting
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import file_text, unwrapped
from thrice.agent.goal.file_kinds import PROSE, name_of, suffix_of
from thrice.agent.learning.compliance import mended
from thrice.agent.strategies import code
from thrice.agent.strategies.base import Draft, Shown, Strategy, Turn, ask, conversation, fenced
from thrice.agent.strategies.reply import documents, in_their_style, reminders, wishes_only
from thrice.agent.strategies.targets import RENDERED, save, to_write
from thrice.errors import InputError
from thrice.events import StepFinished
from thrice.messages import msg
from thrice.text import paragraphs

_TOKENS = 1200  # at a time
_MOST_DOUBTS = 3
_LIST_NUMBER = re.compile(r"(?m)^\W*\d+[.)](?!\S)")
_AS_TEXT = "Reply with the text only."  # asked for tags here, a 1.7B model copies its source
# A model adds remarks whatever it is told, so they get a place outside the document.
_START, _END = "<document>", "</document>"
_IN_MARKDOWN = f"Write the finished document in Markdown, between {_START} and {_END}."


def gather(run: RunContext, brief: Brief) -> Material:
    if not (targets := to_write(run, brief)):
        return Material()
    is_for_a_check = brief.checks.commands and not brief.goal.files
    material = Material() if is_for_a_check else documents(run, brief)
    views = tuple(_as_drafted(run, view, targets) for view in material.views)
    return replace(material, views=views, targets=targets)


def _as_drafted(run: RunContext, view: View, targets: tuple[str, ...]) -> View:
    """A document's text has no headings or bold, but the Markdown that it was made from has."""
    path, before = view.source and view.source.path, run.request.follows
    if not (before and path in targets and suffix_of(path) in RENDERED):
        return view
    heading, _, text = view.text.partition("\n")
    steps = (e for e in run.services.journal.events(before) if isinstance(e, StepFinished))
    drafts = [s.output for s in steps if s.attempt and _content(s.output) == _content(text)]
    return replace(view, text=f"{heading}\n{drafts[-1]}") if drafts else view


def _content(text: str) -> object:
    """The user may have changed a word or a figure since. A list's numbers are only layout."""
    text = _LIST_NUMBER.sub("", text)
    return "".join(filter(str.isalnum, text)), numbers_in(text)


def write(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    drafts = [write_file(run, brief, material.texts, turn, path) for path in material.targets]
    doubts = tuple(doubt for draft in drafts for doubt in draft.doubts)
    return drafts[0] if len(drafts) == 1 else Draft(doubts=doubts)


def write_file(run: RunContext, brief: Brief, texts: list[str], turn: Turn, path: str) -> Draft:
    """A code block keeps given content exact, but stifles prose, which is written freely."""
    ending, texts = suffix_of(path), [*brief.passages, *texts]
    if ending == "py":
        return code.rewrite(run, brief, texts, turn, path)
    if ending in RENDERED and not turn.use and _is_a_conversion(run, brief):
        return _converted(run, brief, brief.goal.files[0], path)
    if ending in RENDERED or (ending in PROSE and (texts or turn.use % 2)):
        form = _IN_MARKDOWN if ending in RENDERED else _AS_TEXT
        # The latest rule comes last again, or else the form that is asked for here overrules it.
        rule = brief.rules[-1] if ending in RENDERED and brief.rules else ""
        instruction = paragraphs(form, reminders(turn) or rule)
        messages = conversation(brief, texts, instruction, wishes_only(turn), in_their_style(brief))
        tags = (f"{_START}\n", [_END]) if ending in RENDERED else ("", [])
        request = turn.request(messages, _TOKENS, *tags)
        reply, _ = ask(run, "write", replace(request, may_repeat=False))
        text = reply.rpartition(_START)[2].partition(_END)[0] if ending in RENDERED else reply
        # A model that copies a file may copy on into the goal.
        text = unwrapped(f"{text}\n".partition(f"\n{brief.goal.text}\n")[0])
    else:
        instruction = paragraphs(_exactly(path), reminders(turn))
        messages = conversation(brief, texts, instruction, turn, _example(brief))
        stop_at = [] if ending in ("md", "markdown") else ["\n```"]
        reply, _ = ask(
            run, "write", turn.request(messages, _TOKENS, f"```{language_of(path)}\n", stop_at)
        )
        text = file_text(reply, is_prose=ending in PROSE).removeprefix(f"{path}\n")
    save(run, brief, path, mended(run, brief, turn.findings, text, path))
    grounds = (*texts, *brief.told) if texts else ()
    is_a_report = grounds and ending in RENDERED
    made_up = unsourced_figures(text, paragraphs(brief.task, *grounds)) if is_a_report else []
    return Draft(reply=reply, grounds=grounds, doubts=(*made_up[:_MOST_DOUBTS],))


def _is_a_conversion(run: RunContext, brief: Brief) -> bool:
    """A model that copies a text out is slow, and alters it."""
    is_plain = [suffix_of(path) in ("md", "markdown", "txt") for path in brief.goal.files] == [True]
    has_wishes = brief.earlier or brief.rules
    return is_plain and not has_wishes and odds_of_converting(run, brief) > 0.8


def _converted(run: RunContext, brief: Brief, source: str, path: str) -> Draft:
    from thrice.rendering import as_markdown

    text, workspace = brief.folder.text(source), run.workspace
    if suffix_of(source) == "txt":
        text = as_markdown(text)
    named = unquote(text) if "![" in text else ""
    for picture in (each for each in brief.folder.files if name_of(each) in named):
        workspace.resolve(picture)  # a large file is not in the copy until it is asked for
    try:
        save(run, brief, path, text, [(workspace.root / source).parent, workspace.root])
    except InputError as error:
        save(run, brief, path, text)
        return Draft(doubts=(msg("The pictures were left out. {cause}", cause=error.cause),))
    return Draft()


def language_of(path: str) -> str:
    ending = suffix_of(path)
    return {"py": "python", "md": "markdown", "txt": "text", "": "text"}.get(ending, ending)


def _exactly(path: str) -> str:
    return f"Write the contents of {path}, and nothing else, in a code block."


def _example(brief: Brief) -> list[Shown]:
    for example in brief.examples:
        if example.work == "write" and len(example.goal.new) == 1:
            path, files = example.goal.new[0], example.files
            texts = [whole(files, each).text for each in files.files]
            texts += ["An earlier task:"] * bool(example.source)
            return [
                Shown(example, texts, _exactly(path), fenced(example.solution, language_of(path)))
            ]
    return []


WRITE = Strategy(
    msg("Write it"),
    gather,
    write,
    suits=lambda run, brief, material: bool(material.targets),
    stint=3,
)
