"""Opening a data folder, whatever a crash or a bad disk left of it."""

from contextlib import ExitStack
from pathlib import Path

from thrice.errors import StorageError
from thrice.journal.database import Database, JournalDamaged
from thrice.journal.salvage import salvage, spoiled_rows
from thrice.settings import Settings
from thrice.upkeep import layout
from thrice.upkeep.presence import Presence, gate, others_present
from thrice.upkeep.swapping import finish_swap, staging, swap
from thrice.workspace import Workspace


class DataFolder:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.notices: list[str] = []  # what opening had to mend
        with gate(home):
            if finish_swap(home):
                self.notices.append("A restore or repair that was cut short has been completed.")
            # First, so that settings from a newer release keep the journal from being migrated.
            self.settings = Settings.load(home / layout.SETTINGS)
            self.database = self._open_journal()
            self.database.drop_backups(older_than_days=self.settings.undo_days)
            self._presence = Presence(home)
        try:
            self.database.confirm_scrubbed()
        except StorageError as unfinished:
            self.notices.append(str(unfinished))
        Workspace.sweep(home / layout.SCRATCH)

    def close(self) -> None:
        self.database.close()
        self._presence.close()

    def _open_journal(self) -> Database:
        path = self.home / layout.JOURNAL
        traces = (*layout.JOURNAL_FILES[1:], f"{layout.SEARCH_TABLES}/terms")
        was_used = any((self.home / name).exists() for name in traces)
        if was_used and not (path.exists() and path.stat().st_size):
            self.notices.append(
                f"The journal {path} was missing or empty, so Thrice has started afresh."
                " Restore a backup to get your memory and runs back."
            )
            with staging(self.home):
                swap(self.home, [*layout.JOURNAL_FILES, layout.SEARCH_TABLES], "journal-missing")
        try:
            return _checked(Database(path))
        except JournalDamaged as error:
            if others_present(self.home):
                remedy = "Close every Thrice window and command, then start Thrice to mend it."
                raise StorageError(error.cause, remedy) from error
        with staging(self.home) as incoming:
            saved = salvage(path, incoming / layout.JOURNAL)
            aside = swap(self.home, [*layout.JOURNAL_FILES, layout.SEARCH_TABLES], "damaged")
        self.notices.append(
            f"The journal was damaged, and is kept in {aside}. Thrice saved {saved.memories:,}"
            f" memories and {saved.runs:,} runs from it. If some are missing, restore a backup."
        )
        return Database(path)


def _checked(database: Database) -> Database:
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        if any(spoiled_rows(database, quickly=True)):
            raise database.damaged("it holds bytes that make no sense")
        on_failure.pop_all()
    return database
