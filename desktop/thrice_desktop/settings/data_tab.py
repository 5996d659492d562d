"""The data folder: where it is, backing it up and restoring it."""

from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.upkeep import Backup
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.widgets import (
    Button,
    Card,
    confirm,
    line,
    open_outside,
    pick_file,
    setting,
    size_in_words,
)


class DataTab(Tab):
    restore_wanted = Signal(object)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kinds = self.tr("Backups (*.zip)")
        browse = partial(open_outside, self.thrice.home)
        backups = Card(
            self.tr("Backups"),
            line(
                self.tr("Back up"),
                self.tr("One file with your tasks, memories and settings, but no models or keys."),
                Button(self.tr("Back up…"), self._pick_target, icon="database-backup"),
            ),
            line(
                self.tr("Restore"),
                self.tr("Goes back to a backup. What Thrice holds now is set aside, not deleted."),
                Button(self.tr("Restore…"), self._pick_source, icon="history"),
            ),
        )
        keeping = Card(
            self.tr("Where your data is"),
            line(
                self.tr("Data folder"),
                str(self.thrice.home),
                Button(self.tr("Open the folder"), browse, icon="folder-open"),
            ),
            setting(
                self.number("undo_days", self.tr("Days to undo"), 1, 3650),
                self.tr("For how many days applied changes can be undone."),
            ),
        )
        self.lay_out(backups, keeping)

    def _pick_target(self) -> None:
        name = f"thrice-{date.today()}.zip"
        pick_file(self, self.tr("Back up"), self._back_up, self._kinds, save_as=name)

    def _back_up(self, file: Path) -> None:
        thrice = self.thrice
        self.working.start(
            self.tr("Backing up"),
            lambda *_: thrice.backup(file, overwrite=True),  # the file dialog has asked
            self._backed_up,
            can_stop=False,
        )

    def _backed_up(self, backup: Backup) -> None:
        detail = self.tr("Tasks: {0}. Memories: {1}. Size: {2}. It will keep what you erase later.")
        counts = (f"{backup.runs:,}", f"{backup.memories:,}", size_in_words(backup.size))
        self.banner.say(self.tr("Saved {0}").format(backup.file), detail.format(*counts), "good")

    def _pick_source(self) -> None:
        pick_file(self, self.tr("Restore a backup"), self._ask, self._kinds)

    def _ask(self, file: Path) -> None:
        detail = self.tr(
            "Running tasks are stopped. Your present tasks, memories and settings are set aside"
            " in the data folder, and the backup's take their place."
        )
        question = self.tr("Restore {0}?").format(file.name)
        if under_way := self.editor.bridge.under_way:
            detail = "\n".join([detail, "", self.tr("This is stopped too:"), *under_way])
        confirm(self, question, detail, self.tr("Restore"), partial(self.restore_wanted.emit, file))
