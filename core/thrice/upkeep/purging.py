"""Removing the secrets that earlier releases stored, by what each folder holds today."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from thrice.agent.execution.services import Services
from thrice.errors import StorageError, ThriceError
from thrice.journal import Database, erasing
from thrice.memory.ledger import forgetting
from thrice.memory.ledger.store import EntryStore
from thrice.privacy import Privacy, rule_of
from thrice.reflection.replaying import inputs
from thrice.upkeep import folder_layout as layout
from thrice.workspace import ChangeStore
from thrice.workspace.path_entries import remove


def purge_secrets(services: Services) -> int:
    """Returns the number of runs that held any."""
    database = services.journal.database
    purged, quoting = _purge_runs(database)
    if quoting:
        services.memory.forget(*quoting)
    if purged:
        erasing.scrub(database)
    return purged


def purge_copies(home: Path) -> Iterator[Path]:
    """In the stored changes, and in all that was set aside. Yields the journals that resist."""
    places = sorted(filter(Path.is_dir, (home / layout.SET_ASIDE).glob("*")))
    for place in (home, *places):
        _purge_changes(ChangeStore(place / layout.CHANGES))
    journals = (place / layout.JOURNAL for place in places)
    for journal in (each for each in journals if each.is_file() and each.stat().st_size):
        try:
            with closing(Database(journal)) as database:
                purged, quoting = _purge_runs(database)
                if quoting:
                    forgetting.forget(EntryStore(database), quoting)
                    remove(journal.with_name(layout.SEARCH_TABLES))  # they can be made anew
                if purged or quoting:
                    erasing.scrub(database)
                database.drop_old_formats()
        except StorageError:
            yield journal


def _purge_runs(database: Database) -> tuple[int, list[str]]:
    """Also returns the entries that Thrice learned from a secret."""
    by_folder: dict[str | None, list[str]] = defaultdict(list)
    for run_id, folder in database.query("SELECT id, folder FROM runs"):
        by_folder[folder].append(run_id)
    purged, quoting = 0, []
    for folder, run_ids in by_folder.items():
        privacy, masker = rule_of(folder)
        for run_id in run_ids:
            masked = erasing.mask_run(database, run_id, masker.mask_output)
            purged += inputs.purge(database, run_id, privacy) or masked
            for entry in EntryStore(database).where("run_id = ?", [run_id]):
                held = [entry.text, entry.details]
                if entry.source.origin != "user" and masker.mask_within(held) != held:
                    quoting.append(entry.id)
    return purged, quoting


def _purge_changes(store: ChangeStore) -> None:
    rule = cache(lambda folder: rule_of(str(folder)))

    def is_secret(folder: Path, path: str, content: bytes) -> bool:
        privacy, masker = rule(folder)
        text = content.decode(errors="replace")
        return (privacy or Privacy(None)).hides(path) or masker.mask_output(text) != text

    for run_id in store.run_ids():
        with suppress(ThriceError):  # a record that nobody can read
            store.purge(run_id, is_secret)
