"""`thrice memory`: everything that Thrice remembers."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thrice.cli.common import AsJson, Namespace, print_json, progress_bar, say
from thrice.cli.library import IncludePrivate, Paths, pausable, show_report
from thrice.cli.memory_output import say_entry, say_history, say_status
from thrice.errors import InputError, StorageError
from thrice.memory import Choice, Entry, Kind, Memory, NewEntry, Selection, State, is_export
from thrice.memory.memory import in_use
from thrice.models.embedder import NO_EMBEDDER, OLLAMA_PREFIX, open_embedder
from thrice.stopping import StopSignal
from thrice.text import count_of

if TYPE_CHECKING:
    from thrice.app import Thrice

commands = typer.Typer(help="Add to, search, correct and erase the memory.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="As `thrice memory list` shows it.")]
OnlyState = Annotated[State | None, typer.Option("--state", help="Only entries in this state.")]
OnlyKind = Annotated[Kind | None, typer.Option("--kind", help="Only entries of this kind.")]
_LISTED = 50


def _open(namespace: str | None = None) -> "Thrice":
    from thrice.app import Thrice

    return Thrice(namespace=namespace)


@commands.command()
def add(
    text: str,
    kind: Annotated[Literal["fact", "rule", "lesson", "example"], typer.Option()] = "fact",
    pin: Annotated[bool, typer.Option("--pin", help="Put it into every prompt.")] = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Remember a text."""
    with _open(namespace) as thrice:
        [result] = thrice.memory.add([NewEntry(text=text, pinned=pin)], thrice.namespace, kind)
    if as_json:
        print_json(dict(result) | {"id": result.entry and result.entry.id})
    if not result.entry:
        error = InputError if result.outcome == "rejected" else StorageError
        raise error(f"Nothing was stored. {result.reason}")
    if not as_json:
        say(f"{result.outcome.capitalize()} as {result.entry.id}. {result.reason}".strip())
        for entry_id in result.superseded:
            say(f"`thrice memory undo {entry_id}` brings the old one back.")
        if result.conflicts_with:
            say("Both are in use until you choose: see `thrice memory conflicts`.", "yellow")


@commands.command("import")
def import_paths(
    paths: Paths,
    include_private: IncludePrivate = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Import documents, folders, and files that `export` wrote."""
    from thrice.memory.library import LibraryReport

    exports = [path for path in paths if is_export(path)]
    documents = [path for path in paths if path not in exports]
    with _open(namespace) as thrice:
        loaded = {str(path): thrice.memory.import_export(path, namespace) for path in exports}
        report = LibraryReport()
        if documents:
            report = pausable(
                lambda show: thrice.library.add(
                    documents, thrice.namespace, include_private=include_private, on_progress=show
                )
            )
        _catch_up(thrice.memory)
    if as_json:
        print_json(dict(report) | {"exports": loaded})
    else:
        for path, each in loaded.items():
            say(f"{path}: {each.stored:,} stored, {each.merged:,} known already.")
            for problem in each.problems:
                say(f"  {problem}", "yellow")
        if documents:
            show_report(report)
    taken = report.imported + report.unchanged + report.moved
    taken += sum(each.stored + each.merged for each in loaded.values())
    if not taken and (report.unreadable or any(each.problems for each in loaded.values())):
        raise typer.Exit(InputError.exit_code)


def _catch_up(memory: Memory) -> None:
    with progress_bar() as show:
        memory.catch_up(lambda progress: show(progress) if (progress.total or 0) > 20 else None)


@commands.command()
def search(
    query: str,
    limit: Annotated[int, typer.Option(min=1)] = 10,
    state: OnlyState = None,
    kind: OnlyKind = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Find entries, the best first. `--state archived` searches the archive."""
    with _open(namespace) as thrice:
        selection = in_use(thrice.namespace)
        if state or kind:
            selection = replace(selection, states=(state or "active",), kinds=_only(kind))
        thrice.library.refresh(thrice.namespace)
        _catch_up(thrice.memory)
        found = thrice.memory.search(query, selection, limit)
    if as_json:
        print_json([dict(f.entry) | {"relevance": f.relevance, "why": f.why} for f in found])
        return
    for each in found:
        say_entry(each.entry, f"relevance {each.relevance:.2f}: {each.why}")
    if not found:
        say("I found nothing about that.")


def _only(kind: Kind | None) -> tuple[Kind, ...]:
    return (kind,) if kind else ()


@commands.command("list")
def list_entries(
    state: OnlyState = None,
    kind: OnlyKind = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"Default: {_LISTED}, or all with --json.")
    ] = None,
    offset: Annotated[int, typer.Option(min=0)] = 0,
    everywhere: Annotated[bool, typer.Option("--all", help="Every namespace.")] = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Show entries, the newest first."""
    with _open(namespace) as thrice:
        states = (state,) if state else ()
        thrice.library.refresh(None if everywhere else thrice.namespace)
        selection = Selection(None if everywhere else thrice.namespace, states, _only(kind))
        entries = thrice.memory.entries(selection, limit or (None if as_json else _LISTED), offset)
        total = thrice.memory.count(selection)
    if as_json:
        print_json(entries)
        return
    for entry in entries:
        say_entry(entry)
    if not total:
        say("There are no such entries. Add one with `thrice memory add TEXT`.")
    elif (shown := offset + len(entries)) < total:
        say(f"{total - shown:,} more: add --offset {shown}.")


@commands.command()
def show(entry_id: Id, as_json: AsJson = False) -> None:
    """Show an entry whole, with its history and its uses."""
    with _open() as thrice:
        history, uses = thrice.memory.history(entry_id), thrice.memory.uses(entry_id)
        entry = thrice.memory.get(entry_id)
    assert entry
    if as_json:
        print_json(dict(entry) | {"history": history, "used_in": uses})
    else:
        say_entry(entry, whole=True)
        say_history(history, uses)


def _change(change: Callable[[Memory], Entry], as_json: bool) -> None:
    with _open() as thrice:
        entry = change(thrice.memory)
    if as_json:
        print_json(entry)
    else:
        say_entry(entry)


@commands.command()
def edit(entry_id: Id, text: str, as_json: AsJson = False) -> None:
    """Replace an entry's text. The old one stays in its history."""
    _change(lambda memory: memory.edit(entry_id, text), as_json)


@commands.command()
def move(entry_id: Id, namespace: str, as_json: AsJson = False) -> None:
    """Move an entry to another namespace."""
    _change(lambda memory: memory.move(entry_id, namespace), as_json)


@commands.command()
def pin(entry_id: Id, as_json: AsJson = False) -> None:
    """Put an entry into every prompt of its namespace."""
    _change(lambda memory: memory.pin(entry_id), as_json)


@commands.command()
def unpin(entry_id: Id, as_json: AsJson = False) -> None:
    """Use an entry only where it is relevant."""
    _change(lambda memory: memory.pin(entry_id, False), as_json)


@commands.command()
def vote(entry_id: Id, way: Literal["up", "down"], as_json: AsJson = False) -> None:
    """Rank an entry higher or lower."""
    _change(lambda memory: memory.vote(entry_id, way == "up"), as_json)


@commands.command()
def disable(entry_id: Id, as_json: AsJson = False) -> None:
    """Move an entry to the archive, which is out of recall."""
    _change(lambda memory: memory.disable(entry_id), as_json)


@commands.command()
def restore(entry_id: Id, as_json: AsJson = False) -> None:
    """Put an entry in use, from any state."""
    _change(lambda memory: memory.restore(entry_id), as_json)


@commands.command()
def undo(entry_id: Id, as_json: AsJson = False) -> None:
    """Put a superseded entry back in place of the one that replaced it."""
    _change(lambda memory: memory.undo_supersession(entry_id), as_json)


@commands.command()
def conflicts(namespace: Namespace = None, as_json: AsJson = False) -> None:
    """Show the entries that may contradict each other, in all namespaces unless one is named."""
    with _open(namespace) as thrice:
        found = thrice.memory.conflicts(namespace)
    if as_json:
        print_json(found)
        return
    for conflict in found:
        say(f"Conflict {conflict.id}", "bold")
        say_entry(conflict.older, "older")
        say_entry(conflict.newer, "newer")
    hint = "Choose with `thrice memory resolve NUMBER newer|older|both`."
    say(hint if found else "There are no conflicts.")


@commands.command()
def resolve(number: int, keep: Choice, as_json: AsJson = False) -> None:
    """Settle a conflict by keeping the newer entry, the older or both."""
    with _open() as thrice:
        thrice.memory.resolve(number, keep)
    _report({"resolved": number, "kept": keep}, f"Kept {keep}.", as_json)


@commands.command()
def forget(
    entry_ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Erase entries from disk, with their history and the prompts that held them."""
    with _open(namespace) as thrice:
        thrice.forget(*entry_ids)
    _report({"forgotten": entry_ids}, "Erased. Earlier backups and exports still hold it.", as_json)


@commands.command()
def export(file: Path, namespace: Namespace = None, as_json: AsJson = False) -> None:
    """Write JSON Lines: everything, or one namespace and the shared one."""
    with _open(namespace) as thrice:
        count = thrice.memory.export(file, Selection(namespace))
    message = f"Wrote {count_of(count, 'entry', 'entries')} to {file}."
    _report({"exported": count, "file": file}, message, as_json)


def _report(value: object, message: str, as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        say(message)


@commands.command()
def rebuild(as_json: AsJson = False) -> None:
    """Make the search index anew from the journal."""
    with _open() as thrice:
        with progress_bar() as report:
            thrice.memory.rebuild(report)
        say_status(thrice.memory.status(), as_json)


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show the number of entries, the embedder, and whether the index is up to date."""
    with _open() as thrice:
        say_status(thrice.memory.status(), as_json)


@commands.command()
def embedder(
    name: Annotated[
        str, typer.Argument(help="A Hugging Face name, a folder, ollama:MODEL, none or default.")
    ],
    as_json: AsJson = False,
) -> None:
    """Choose this data folder's embedder, download it if need be, and embed everything anew."""
    from thrice.models.embed_download import download

    with _open() as thrice:
        stop, chosen = StopSignal(), None if name == "default" else name
        if chosen and chosen != NO_EMBEDDER and not chosen.startswith(OLLAMA_PREFIX):
            with progress_bar() as report:
                chosen = download(chosen, report, stop)
        model = open_embedder(chosen, thrice.server)
        thrice.memory.use_embedder(model)
        if model:  # the choice is kept only if it works
            model.identity()
            model.embed(["a trial"], stop)
        _catch_up(thrice.memory)
        thrice.configure(embedder=chosen)
        say_status(thrice.memory.status(), as_json)
