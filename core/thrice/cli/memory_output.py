"""How `thrice memory` shows entries."""

import textwrap
from collections.abc import Sequence

from thrice.cli.common import print_json, say
from thrice.memory import Entry, MemoryStatus, Revision, Use
from thrice.text import count_of

_SHOWN_CHARACTERS = 300


def say_entry(entry: Entry, note: str = "", whole: bool = False) -> None:
    facts = [entry.id, entry.kind, entry.state, entry.namespace, f"from {entry.source}"]
    facts += ["pinned"] * entry.pinned
    if entry.uses:
        facts.append(f"used {count_of(entry.uses, 'time')}, helped {entry.helped}")
    if entry.upvotes or entry.downvotes:
        facts.append(f"votes +{entry.upvotes} -{entry.downvotes}")
    say(" · ".join([*facts, note] if note else facts), "dim")
    text = entry.text if whole else " ".join(entry.text.split())
    if not whole and len(text) > _SHOWN_CHARACTERS:
        text = f"{text[:_SHOWN_CHARACTERS]}…"
    say(textwrap.indent(text, "  "))


def say_history(history: Sequence[Revision], uses: Sequence[Use]) -> None:
    lines = []
    for each in history:
        other = f"{'by ' * (each.action == 'superseded')}{each.other_id}" if each.other_id else ""
        lines.append((each.at, f"{each.action} {f'from: {each.text}' if each.text else other}"))
    outcomes = {True: ", which went well", False: ", which did not go well", None: ""}
    lines += [(use.at, f"used in run {use.run_id}{outcomes[use.helped]}") for use in uses]
    for moment, line in sorted(lines, key=lambda pair: pair[0]):
        say(f"{moment.astimezone():%Y-%m-%d %H:%M}  {line.strip()}")


def say_status(status: MemoryStatus, as_json: bool) -> None:
    if as_json:
        print_json(status)
        return
    entries = count_of(status.entries, "entry", "entries")
    say(f"{entries}, {count_of(status.conflicts, 'open conflict')}.")
    say(f"Embedder: {status.embedder or 'none, so recall goes by keywords'}.")
    if status.waiting:
        say(f"{count_of(status.waiting, 'change')} will be indexed at the next search.")
    if status.problem:
        say(status.problem, "yellow")
