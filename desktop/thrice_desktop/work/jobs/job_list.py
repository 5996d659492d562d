"""The saved jobs, on the empty page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.agent.learning.solutions.job import Job
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.jobs.schedules import Schedule
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import (
    STRETCH,
    Banner,
    Button,
    CodeView,
    Dialog,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    clear,
    column,
    confirm,
    pick_file,
    row,
)
from thrice_desktop.widgets.dropping import DropArea
from thrice_desktop.widgets.menus import pop_up
from thrice_desktop.work.jobs.job_dialogs import RunJobDialog
from thrice_desktop.work.jobs.scheduling import ScheduleDialog, schedule_in_words
from thrice_desktop.work.result.saving import save_as, show_refusal
from thrice_desktop.work.runs.launching import Launch


class SavedJobs(Panel):
    launch_wanted = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__()
        self._jobs, self._bridge, self._banner = thrice.jobs, bridge, banner
        self._schedules = thrice.schedules
        self._scheduled: dict[str, Schedule] = {}
        self._folder: Path | None = None
        self._shown: list[Job] = []
        self._rows = column(spacing=6)
        self.setLayout(column(Label(self.tr("Saved jobs"), "caption"), self._rows))
        self.hide()

    def look_in(self, folder: Path | None) -> None:
        self._folder = folder
        self._bridge.call(
            self,
            lambda: (self._jobs.list(), {each.job: each for each in self._schedules.all()}),
            lambda found: self._fill(*found),
            latest="jobs",
        )

    def offer_import(self) -> None:
        title, kinds = self.tr("Import a job"), self.tr("Jobs (*.json)")
        pick_file(self, title, self._import, kinds)

    def _import(self, path: Path, replace: bool = False) -> None:
        refused = partial(show_refusal, self._banner, partial(self._import, path, True))
        self._change(partial(self._jobs.load, path, replace=replace), refused)

    def _fill(self, jobs: list[Job], scheduled: dict[str, Schedule]) -> None:
        """This project's come first."""
        jobs.sort(key=lambda job: job.folder != str(self._folder))
        if (jobs, scheduled) != (self._shown, self._scheduled):
            self._shown, self._scheduled = jobs, scheduled
            clear(self._rows)
            for job in jobs:
                self._rows.addWidget(self._card(job))
        self.setVisible(bool(jobs))

    def _card(self, job: Job) -> DropArea:
        card = DropArea("card")
        card.announce_drops(self.tr("Drop to run this job on it"))
        card.dropped.connect(partial(self._offer_run, job))
        run = Button(self.tr("Run on a file…"), partial(self._offer_run, job), icon="play")
        run.setAccessibleName(self.tr("Run {0} on a file").format(job.name))
        more = Button(self.tr("More for {0}").format(job.name), icon="ellipsis", kind="icon")
        more.clicked.connect(lambda: self._offer_more(job, more))
        place = ElidedLabel(Path(job.folder or "").name, "small")
        title = row(ElidedLabel(job.name, "strong"), place, STRETCH)
        words = column(title, spacing=1)
        if job.goal != job.name:
            words.addWidget(ElidedLabel(job.goal, "small"))
        if schedule := self._scheduled.get(job.name):
            words.addWidget(ElidedLabel(schedule_in_words(schedule), "small"))
        card.setLayout(
            row(Glyph("repeat", "accent"), 2, (words, 1), run, more, margins=(14, 8, 8, 8))
        )
        return card

    def _folder_of(self, job: Job) -> Path | None:
        """A job runs in its own folder. One that was imported has none, and takes this one."""
        return Path(job.folder) if job.folder and Path(job.folder).is_dir() else self._folder

    def _offer_schedule(self, job: Job) -> None:
        given = job, self._folder_of(job), self._scheduled.get(job.name)
        dialog = ScheduleDialog(self, self._schedules, self._bridge, *given)
        dialog.stored.connect(lambda _: self.look_in(self._folder))
        dialog.open()

    def _offer_run(self, job: Job, given: Sequence[Path] = ()) -> None:
        folder = self._folder_of(job)
        dialog = RunJobDialog(self, job, folder, given)
        dialog.chosen.connect(partial(self._run, job, folder))
        dialog.open()

    def _run(self, job: Job, folder: Path | None, inputs: list[str], outputs: list[str]) -> None:
        run = partial(self._jobs.run, job.name, inputs, folder, outputs=outputs)
        self.launch_wanted.emit(Launch(lambda options: run(**options)))

    def _offer_more(self, job: Job, button: Button) -> None:
        write = partial(self._jobs.export, job.name)
        export = partial(save_as, self, self._bridge, self._banner, job.name, ".json", write)
        pop_up(
            button,
            [
                ("clock", self.tr("Run by itself…"), partial(self._offer_schedule, job)),
                ("code", self.tr("Show its script"), partial(self._show_script, job)),
                ("upload", self.tr("Export…"), export),
                None,
                ("trash-2", self.tr("Delete…"), partial(self._confirm_deletion, job)),
            ],
        )

    def _show_script(self, job: Job) -> None:
        dialog = Dialog(self, job.name)
        dialog.body.addWidget(CodeView(self.tr("Script"), job.script, "script.py", None))
        dialog.buttons.addWidget(Button(self.tr("Close"), dialog.accept))
        dialog.resize(680, 460)
        dialog.open()

    def _confirm_deletion(self, job: Job) -> None:
        confirm(
            self,
            self.tr("Delete the job {0}?").format(job.name),
            self.tr("Its past tasks and your files stay as they are."),
            self.tr("Delete"),
            partial(self._change, partial(self._jobs.delete, job.name)),
        )

    def _change(
        self, work: Callable[[], object], failed: Callable[[ThriceError], None] | None = None
    ) -> None:
        self._banner.hide()
        self._bridge.call(
            self, work, lambda _: self.look_in(self._folder), failed or self._banner.show_error
        )
