"""`thrice memory`: adding, finding, correcting and erasing entries."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

import typer

from thrice.cli import memory_upkeep
from thrice.cli.common import AsJson, Namespace, opened, print_json, report, say
from thrice.cli.memory_output import say_entry, say_history
from thrice.errors import InputError, StorageError
from thrice.memory import Choice, Entry, Kind, Memory, NewEntry, Selection, State
from thrice.memory.memory import in_use

commands = typer.Typer(help="Add to, search, correct and erase the memory.", no_args_is_help=True)
commands.add_typer(memory_upkeep.commands)

Id = Annotated[str, typer.Argument(metavar="ID", help="As `thrice memory list` shows it.")]
OnlyState = Annotated[State | None, typer.Option("--state", help="Only entries in this state.")]
OnlyKind = Annotated[Kind | None, typer.Option("--kind", help="Only entries of this kind.")]
_LISTED = 50


@commands.command()
def add(
    text: Annotated[str, typer.Argument(help="What to remember.")],
    kind: Annotated[
        Literal["fact", "rule", "lesson", "example"], typer.Option(help="What it is.")
    ] = "fact",
    pin: Annotated[bool, typer.Option("--pin", help="Put it into every prompt.")] = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Remember a text."""
    with opened(namespace=namespace) as thrice:
        [result] = thrice.memory.add([NewEntry(text=text, pinned=pin)], thrice.namespace, kind)
    if as_json:
        print_json(dict(result) | {"id": result.entry and result.entry.id})
    if not result.entry:
        error = InputError if result.outcome == "rejected" else StorageError
        raise error(f"Nothing was stored. {result.reason}")
    if not as_json:
        say(f"{result.outcome.capitalize()} as {result.entry.id}. {result.reason}".strip())
        if result.conflicts_with:
            say("Both are in use until you choose: see `thrice memory conflicts`.", "yellow")


@commands.command()
def search(
    query: Annotated[str, typer.Argument(help="Words, or a question.")],
    limit: Annotated[int, typer.Option(min=1, help="At most this many.")] = 10,
    state: OnlyState = None,
    kind: OnlyKind = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Find entries, the best first. `--state archived` searches the archive."""
    with opened(namespace=namespace) as thrice:
        selection = in_use(thrice.namespace)
        if state or kind:
            selection = replace(selection, states=(state or "active",), kinds=_only(kind))
        thrice.library.refresh(thrice.namespace)
        memory_upkeep.catch_up(thrice.memory)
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
    offset: Annotated[int, typer.Option(min=0, help="Skip this many.")] = 0,
    everywhere: Annotated[bool, typer.Option("--all", help="Every namespace.")] = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Show entries, the newest first."""
    with opened(namespace=namespace) as thrice:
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
    with opened() as thrice:
        history, uses = thrice.memory.history(entry_id), thrice.memory.uses(entry_id)
        entry = thrice.memory.get(entry_id)
    assert entry
    if as_json:
        print_json(dict(entry) | {"history": history, "used_in": uses})
    else:
        say_entry(entry, whole=True)
        say_history(history, uses)


def _change(change: Callable[[Memory], Entry], as_json: bool) -> None:
    with opened() as thrice:
        entry = change(thrice.memory)
    if as_json:
        print_json(entry)
    else:
        say_entry(entry)


@commands.command()
def edit(
    entry_id: Id,
    text: Annotated[str, typer.Argument(help="The new text.")],
    as_json: AsJson = False,
) -> None:
    """Replace an entry's text. The old one stays in its history."""
    _change(lambda memory: memory.edit(entry_id, text), as_json)


@commands.command()
def move(
    entry_id: Id,
    namespace: Annotated[str, typer.Argument(help="Where it goes.")],
    as_json: AsJson = False,
) -> None:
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
def vote(
    entry_id: Id,
    way: Annotated[Literal["up", "down"], typer.Argument(help="Higher or lower.")],
    as_json: AsJson = False,
) -> None:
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
    with opened(namespace=namespace) as thrice:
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
def resolve(
    number: Annotated[int, typer.Argument(help="As `thrice memory conflicts` shows it.")],
    keep: Annotated[Choice, typer.Argument(help="What stays in use.")],
    as_json: AsJson = False,
) -> None:
    """Settle a conflict by keeping the newer entry, the older or both."""
    with opened() as thrice:
        thrice.memory.resolve(number, keep)
    report({"resolved": number, "kept": keep}, f"Kept {keep}.", as_json)


@commands.command()
def checks(
    entry_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="Default: all rules.")
    ] = None,
    accept: Annotated[
        bool | None, typer.Option("--accept/--decline", help="Decide on the rule's checks.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help="Just this check, as listed.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the checks that your rules suggest. A check binds once you accept it."""
    from thrice.agent.learning.rules import checks_of

    if accept is not None and entry_id is None:
        raise InputError("No rule was named.", "Give its ID, as `thrice memory checks` shows it.")
    with opened() as thrice:
        if entry_id is None:
            rules = thrice.memory.entries(Selection(None, ("active",), ("rule",)))
        else:  # with no decision, none of its checks is chosen
            rules = [thrice.decide_checks(entry_id, bool(accept), () if accept is None else only)]
    found = [(rule, listed) for rule in rules if (listed := checks_of(rule))]
    if as_json:
        print_json([{"id": rule.id, "text": rule.text, "checks": listed} for rule, listed in found])
        return
    states = {True: "accepted", False: "declined", None: "waiting"}
    for rule, listed in found:
        say_entry(rule)
        for check, accepted in listed.items():
            say(f"  {states[accepted]}: {check}")
    hint = "Decide with `thrice memory checks ID --accept` or `--decline`."
    say(hint if found else "There are no checks.")


@commands.command()
def forget(
    entry_ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The entries to erase.")],
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Erase entries from disk, with their history and the prompts that held them."""
    with opened(namespace=namespace) as thrice:
        thrice.forget(*entry_ids)
    report({"forgotten": entry_ids}, "Erased. Earlier backups and exports still hold it.", as_json)
