"""Erasing entries from the journal. The search tables follow in `SearchIndex.finish_erasing`."""

from collections import defaultdict
from collections.abc import Sequence

from thrice.journal import erasing
from thrice.journal.erasing import Quotes
from thrice.memory.entries import Entry
from thrice.memory.ledger.store import EntryStore

_MAY_QUOTE = "(origin != 'user' AND kind != 'passage' OR kind IN ('rule', 'lesson'))"


def forget(store: EntryStore, entry_ids: Sequence[str], *, secret: bool = True) -> None:
    """Unless they are `secret`, only their sentences go, from the runs that were shown them."""
    database = store.database
    with database.transaction():
        shown_to: dict[str, list[str]] = defaultdict(list)
        own_words: list[str] = []
        entry_ids = _with_conclusions(store, entry_ids) if secret else entry_ids
        for entry in store.by_id(entry_ids).values():
            versions = [entry.text, *(r.text for r in store.revisions(entry.id) if r.text)]
            runs = erasing.runs_that_used(database, entry.id)
            # A passage lives on in its file, and an episode in its run, so runs may hold them too.
            thorough = secret and entry.kind not in ("passage", "episode")
            if thorough:
                own_words += versions
                versions += [code for text in versions for code in erasing.codes_in(text)]
            for run_id in runs | {use.run_id for use in store.uses(entry.id)}:
                shown_to[run_id] += versions
                # An example's long words are the names of columns, which other work needs.
                if thorough and "worked" not in entry.details:
                    goal = erasing.task_of(database, run_id)
                    shown_to[run_id] += erasing.telling_words(" ".join(versions), goal)
            successor = store.require(entry.id).superseded_by  # this loop may have changed it
            store.execute(
                "UPDATE entries SET superseded_by = ? WHERE superseded_by = ?",
                [successor, entry.id],
            )
            store.queue_erasure(entry)
        store.delete(entry_ids)
        for run_id, texts in shown_to.items():
            quotes = Quotes(texts, by_sentence=True)
            erasing.erase_from_run(database, run_id, quotes, used=True)
            # A rule is found by the words of its occasion, so it loses no single one of those.
            exact = Quotes([text for text in texts if secret and not text.isalpha()])
            for entry in store.where(f"run_id = ? AND {_MAY_QUOTE}", [run_id]):
                _erase_quotes(store, entry, exact if entry.source.origin == "user" else quotes)
        if own_words:
            _erase_everywhere(store, Quotes(own_words))
    erasing.scrub(database)


def _with_conclusions(store: EntryStore, entry_ids: Sequence[str]) -> list[str]:
    """What Thrice drew from an entry says the same in other words."""
    found = list(entry_ids)
    drawn = store.where("origin = 'run' AND json_type(details, '$.premises') = 'array'")
    for entry in sorted(drawn, key=lambda each: each.created_at):
        premises = entry.details["premises"]
        if isinstance(premises, list) and any(each in found for each in premises):
            found.append(entry.id)
    return list(dict.fromkeys(found))


def _erase_everywhere(store: EntryStore, quotes: Quotes) -> None:
    for (run_id,) in store.database.query("SELECT id FROM runs"):
        erasing.erase_from_run(store.database, run_id, quotes, used=False)
    for entry in store.where(_MAY_QUOTE):
        _erase_quotes(store, entry, quotes)


def _erase_quotes(store: EntryStore, entry: Entry, quotes: Quotes) -> None:
    """The user's own wording stays, but not what Thrice noted beside it, such as a goal."""
    is_own = entry.source.origin == "user"
    text = entry.text if is_own else quotes.erase(entry.text)
    details = quotes.erase_within(entry.details)
    if (text, details) != (entry.text, entry.details):
        store.update(entry, text=text, details=details)
        store.queue_erasure(entry)
    for revision in () if is_own else store.revisions(entry.id):
        if revision.text and (erased := quotes.erase(revision.text)) != revision.text:
            store.execute(
                "UPDATE entry_history SET text = ? WHERE entry_id = ? AND text = ?",
                [erased, entry.id, revision.text],
            )


def taken_from_run(store: EntryStore, run_id: str) -> set[str]:
    """The ids of what Thrice took from a run, but for what the user has pinned or accepted."""
    found = store.where(
        "run_id = ? AND (kind = 'episode' OR origin != 'user' AND NOT pinned)", [run_id]
    )
    found += store.where(
        "kind IN ('rule', 'lesson') AND origin != 'user' AND NOT pinned"
        " AND ? IN (SELECT value FROM json_each(details, '$.evidence'))",
        [run_id],
    )
    return {entry.id for entry in found}
