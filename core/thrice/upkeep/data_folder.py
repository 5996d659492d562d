"""Opening a data folder, whatever a crash or a bad disk left of it."""

import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from thrice.errors import StorageError, ThriceError
from thrice.events import RunFinished, RunStarted, Usage
from thrice.journal import Journal
from thrice.journal.database import Database, JournalDamaged
from thrice.journal.salvage import copy_of_backup, salvage, spoiled_rows
from thrice.memory import SHARED
from thrice.messages import msg
from thrice.settings import Settings
from thrice.upkeep import folder_layout
from thrice.upkeep.presence import Presence, gate, others_present
from thrice.upkeep.swapping import finish_swap, staging, swap
from thrice.workspace import ChangeStore, Workspace

_BACKUP_SECONDS = 60


class DataFolder:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.notices: list[str] = []  # what opening had to mend
        with gate(home):
            if finish_swap(home):
                self.notices.append(
                    msg("A restore or repair that was cut short has been completed.")
                )
            # First, so that settings from a newer release keep the journal from being migrated.
            self.settings = Settings.load(home / folder_layout.SETTINGS)
            self.database = self._open_journal()
            self.database.drop_old_formats(older_than_days=self.settings.undo_days)
            self._presence = Presence(home)
        try:
            self.database.confirm_scrubbed()
        except StorageError as unfinished:
            self.notices.append(str(unfinished))
        Workspace.sweep(home / folder_layout.SCRATCH)

        self._closing = threading.Event()
        self._backing_up = threading.Thread(target=self._keep_backed_up, daemon=True)
        self._backing_up.start()

    def close(self) -> None:
        self._closing.set()
        self._backing_up.join()
        self.database.back_up()
        self.database.close()
        self._presence.close()

    def _keep_backed_up(self) -> None:
        while not self._closing.wait(_BACKUP_SECONDS):
            self.database.back_up()

    def _open_journal(self) -> Database:
        path = self.home / folder_layout.JOURNAL
        traces = (
            *folder_layout.JOURNAL_FILES[1:],
            f"{folder_layout.SEARCH_TABLES}/terms",
            folder_layout.JOURNAL_BACKUPS,
        )
        was_used = any((self.home / name).exists() for name in traces)
        if was_used and not (path.exists() and path.stat().st_size):
            self._replace_lost(path)
        else:
            try:
                return _checked(Database(path))
            except JournalDamaged as error:
                if others_present(self.home):
                    remedy = msg(
                        "Close every Thrice window and command, then start Thrice to mend it."
                    )
                    raise StorageError(error.cause, remedy) from error
            self._replace_damaged(path)
        database = Database(path)
        _list_lost_runs(Journal(database), ChangeStore(self.home / folder_layout.CHANGES))
        return database

    def _replace_lost(self, path: Path) -> None:
        with staging(self.home) as incoming:
            made_at = copy_of_backup(path, incoming / folder_layout.JOURNAL)
            swap(
                self.home,
                [*folder_layout.JOURNAL_FILES, folder_layout.SEARCH_TABLES],
                "journal-missing",
            )
        self.notices.append(
            msg(
                "The journal {path} was missing or empty,"
                " so Thrice has gone back to its own backup of {made_at:%Y-%m-%d %H:%M}.",
                path=path,
                made_at=made_at,
            )
            if made_at
            else msg(
                "The journal {path} was missing or empty, so Thrice has started afresh."
                " Restore a backup to get your memory and runs back.",
                path=path,
            )
        )

    def _replace_damaged(self, path: Path) -> None:
        with staging(self.home) as incoming:
            saved = salvage(path, incoming / folder_layout.JOURNAL)
            aside = swap(
                self.home, [*folder_layout.JOURNAL_FILES, folder_layout.SEARCH_TABLES], "damaged"
            )
        self.notices.append(
            msg(
                "The journal was damaged, and is kept in {folder}. Thrice saved {memories:,}"
                " memories and {runs:,} runs from it and from its own backups.",
                folder=aside,
                memories=saved.memories,
                runs=saved.runs,
            )
        )


def _list_lost_runs(journal: Journal, store: ChangeStore) -> None:
    """Changes that were applied after the last backup can be undone too."""
    known = {run_id for (run_id,) in journal.database.query("SELECT id FROM runs")}
    goal = msg("A task whose record was lost")
    for run_id in set(store.run_ids()) - known:
        with suppress(ThriceError), journal.database.transaction():
            if store.is_applied(run_id):
                files = tuple(store.applied(run_id))
                task: Any = {"goals": [goal], "mode": "do", "folder": None, "namespace": SHARED}
                journal.append(
                    run_id, RunStarted(**task, model="", request=task | {"memory": False})
                )
                journal.append(
                    run_id,
                    RunFinished(
                        status="unverified",
                        changes="applied",
                        answer="",
                        usage=Usage(),
                        files=files,
                    ),
                )


def _checked(database: Database) -> Database:
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        if any(spoiled_rows(database, quickly=True)):
            raise database.damaged(msg("it holds bytes that make no sense"))
        on_failure.pop_all()
    return database
