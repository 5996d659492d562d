"""The empty Work page: the box, the queue, saved jobs and plans, and the folder's files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice_desktop.agents.trust import InstructionsNote
from thrice_desktop.bridge import Bridge
from thrice_desktop.example_folders import ExampleTiles
from thrice_desktop.frame.first_screens import START_MARGINS
from thrice_desktop.plans.plan_list import SavedPlans
from thrice_desktop.state import Draft
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Button,
    ElidedLabel,
    Label,
    Panel,
    Scrolled,
    column,
    row,
)
from thrice_desktop.widgets.dropping import DropArea
from thrice_desktop.work.composer.composer import Composer
from thrice_desktop.work.jobs.job_list import SavedJobs
from thrice_desktop.work.runs.queue import QueuePanel, TaskQueue
from thrice_desktop.work.start.folder import FolderPanel


class StartView(DropArea):
    folder_wanted = Signal()
    folder_dropped = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge, queue: TaskQueue) -> None:
        super().__init__()
        self._folder: Path | None = None
        self._draft = Draft()
        self.readiness, self.banner = Banner(closable=False), Banner()
        self._homeless = Banner(closable=False)
        self.composer, self.examples = Composer(thrice, bridge), ExampleTiles()
        self.instructions, self.queue = InstructionsNote(thrice, bridge), QueuePanel(queue)
        self.plans, self.jobs = SavedPlans(thrice, bridge), SavedJobs(thrice, bridge, self.banner)
        self.where = ElidedLabel(role="muted")
        self._open = Button(self.tr("Open a folder…"), self.folder_wanted.emit, kind="link")
        self._import = Button(self.tr("Import a job…"), self.jobs.offer_import, kind="quiet")
        self.contents = FolderPanel(bridge)
        self._examples = Panel(
            column(Label(self.tr("Or try an example"), "caption"), self.examples)
        )
        self._saved = Panel(column(self.jobs, self.plans, spacing=12))
        heading = column(
            Label(self.tr("What shall we work on?"), "hero"),
            row((self.where, 1), self._open),
            spacing=6,
        )
        # It hangs from the top, and what comes with typing is below it, so the box stays put.
        above = (heading, self.readiness, self.instructions)
        below = (
            self.banner,
            self._homeless,
            self.queue,
            self._saved,
            self.contents,
            self._examples,
        )
        parts = (*above, self.composer, self._import, *below, STRETCH)
        content = column(*parts, spacing=12, margins=START_MARGINS)
        self.setLayout(column(Scrolled(content, width=800)))
        self._say_what_to_drop()
        self.dropped.connect(self.take_paths)
        self.composer.changed.connect(self._arrange)
        self.contents.changed.connect(self._arrange)
        self.contents.file_chosen.connect(self.composer.attach)
        self.contents.starter_chosen.connect(self.composer.write)

    def show_folder(self, folder: Path | None) -> None:
        self._folder = folder
        self.composer.set_folder(folder)
        self.banner.hide()
        self._say_where()
        self._open.setVisible(folder is None)

    def refresh(self) -> None:
        self.composer.conduct.refresh()
        self._say_where()
        self.instructions.look_in(self._folder)
        self.contents.look_in(self._folder)
        self.plans.look_in(self._folder)
        self.jobs.look_in(self._folder)

    def take_paths(self, paths: list[Path]) -> None:
        """A folder becomes the project, and files are attached."""
        if folders := [path for path in paths if path.is_dir()]:
            self.folder_dropped.emit(folders[0])
        self.composer.attach([path for path in paths if path not in folders])

    def _say_where(self) -> None:
        if self._folder is None:
            words = self.tr("No folder is open. You can ask, or open one to work on its files.")
        elif self.composer.conduct.approval.value == "continuous":
            words = self.tr(
                "In {0}. Thrice applies changes itself, but asks about doubts and deletions."
            )
        else:
            words = self.tr("In {0}. Thrice works on a copy until you apply its changes.")
        self.where.setText(words.format(self._folder and (self._folder.name or self._folder)))

    def _say_what_to_drop(self) -> None:
        words = self.tr("Drop files to attach them, or a folder to work in it")
        if self.composer.mode.value == "plan":
            words = self.tr("Drop a folder to work in it")
        self.announce_drops(words, self.composer)

    def _arrange(self) -> None:
        self._say_where()
        self._say_what_to_drop()
        is_blank = self.composer.is_blank
        self._import.setVisible(self.composer.options.isChecked())
        self.contents.starters.setVisible(is_blank)
        self._examples.setVisible(is_blank and self.contents.isHidden())
        draft = self.composer.draft()
        if draft != self._draft:
            self._draft = draft
            self.banner.hide()  # what it offers would send the earlier text
        if self._folder or draft.mode != "do" or not draft.files:
            self._homeless.hide()
            return
        folder = Path(draft.files[0]).parent
        ways: dict[str, Action] = {
            self.tr("Work in {0}").format(folder.name): partial(self.folder_dropped.emit, folder),
            self.tr("Choose another folder…"): self.folder_wanted.emit,
        }
        title = self.tr("To make or change a file, Thrice needs a folder")
        self._homeless.say(title, "", "muted", ways, "folder")
