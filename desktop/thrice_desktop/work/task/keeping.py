"""A task's result on its way out: opened, copied, exported, kept as a job, or deleted."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from thrice.agent.execution.request import RunRequest
from thrice.agent.learning.solutions.job import Job
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.events import Source
from thrice_desktop.erase_errors import StillOnDisk, delete_run
from thrice_desktop.languages import answer_in_words, in_words
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.widgets import Action, confirm, open_outside
from thrice_desktop.widgets.menus import Entry, pop_up
from thrice_desktop.work.jobs.job_dialogs import SaveJobDialog
from thrice_desktop.work.result.saving import save_as, write_text
from thrice_desktop.work.task.view import TaskView

# Opening any other kind of file might run it.
SAFE_TO_OPEN = {".csv", ".tsv", ".xlsx", ".docx", ".pdf", ".md", ".txt", ".png", ".jpg"}


class Keeping(QObject):
    deleted = Signal()
    jobs_wanted = Signal()

    def __init__(self, task: TaskView) -> None:
        super().__init__(task)
        self._task, self._thrice, self._bridge = task, task.thrice, task.bridge
        task.header.export.connect(self._offer_exports)
        task.header.delete.connect(self._confirm_deletion)
        task.footer.open.connect(self._open)
        task.footer.save_job.connect(self._save_job)
        sources = task.tabs.sources
        for citations in (task.tabs.result.citations, sources.files, sources.memories):
            citations.opened.connect(self._open_source)

    def _offer_exports(self) -> None:
        thrice, end = self._thrice, self._task.end
        assert end is not None

        def diff() -> str:
            return thrice.changes(end.run_id).unified()

        report = partial(thrice.export_run, end.run_id, "markdown")
        record = partial(thrice.export_run, end.run_id, "json")
        copying: list[Entry] = [
            ("copy", self.tr("Copy the answer"), partial(self._copy, lambda: answer_in_words(end))),
            ("copy", self.tr("Copy a report"), partial(self._copy, report)),
        ]
        saving: list[Entry] = [
            ("file-text", self.tr("Save a report…"), partial(self._save, report, ".md")),
            ("code", self.tr("Save the record as JSON…"), partial(self._save, record, ".json")),
        ]
        if end.files:
            copying.append(("copy", self.tr("Copy the diff"), partial(self._copy, diff)))
            saving.append(
                ("file-diff", self.tr("Save the diff…"), partial(self._save, diff, ".diff"))
            )
        pop_up(self._task.header.export_button, [*copying, None, *saving])

    def _copy(self, text: Callable[[], str]) -> None:
        def copy(words: str) -> None:
            QGuiApplication.clipboard().setText(words)
            self._task.banner.say(self.tr("Copied"), tone="good")

        self._bridge.call(self, text, copy, self._task.banner.show_error)

    def _save(self, text: Callable[[], str], suffix: str) -> None:
        task = self._task
        title = task.header.title.text()
        save_as(task, self._bridge, task.banner, title, suffix, lambda to: write_text(to, text()))

    def _save_job(self) -> None:
        task = self._task
        goal = task.header.title.text()
        dialog = SaveJobDialog(task, self._thrice.jobs, self._bridge, task.run_id, goal)
        dialog.saved.connect(self._job_saved)
        dialog.open()

    def _job_saved(self, job: Job) -> None:
        where = self.tr("It waits on the Work page, ready for the next file.")
        title = self.tr("Saved the job {0}").format(job.name)
        show: dict[str, Action] = {self.tr("Show the job"): self.jobs_wanted.emit}
        self._task.banner.say(title, "\n".join([where, *map(in_words, job.notes)]), "good", show)

    def _open(self) -> None:
        """A lone document opens itself. Otherwise the folder does."""
        folder, applied = self._task.folder, self._task.settling.applied
        assert folder is not None
        first = folder / applied[0]
        is_document = (
            first.suffix.lower() in SAFE_TO_OPEN and first.is_file() and not first.is_symlink()
        )
        target = first if len(applied) == 1 and is_document else folder
        if not open_outside(target):
            self._task.banner.say(self.tr("No program here opens it."), str(target), "warn")

    def _open_source(self, source: Source) -> None:
        task = self._task
        assert task.started is not None
        # A file from outside the folder is cited under its name in the scratch copy.
        attached = RunRequest.model_validate(task.started.request).attachments
        if source.path in attached:
            source = source.model_copy(update={"path": str(attached[source.path])})
        PassageDialog(task, self._thrice, self._bridge, source, task.folder).open()

    def _confirm_deletion(self) -> None:
        task, delete = self._task, partial(_delete_thread, self._thrice, self._task.run_id)
        confirm(
            task,
            self.tr("Delete this task?"),
            self.tr(
                "The whole conversation, its pending changes and its Undo go."
                " Your files stay as they are."
            ),
            self.tr("Delete"),
            partial(task.errands.run, delete, self._forget, self._report_failure),
        )

    def _forget(self) -> None:
        self._task.reply.clear()
        self.deleted.emit()

    def _report_failure(self, error: ThriceError) -> None:
        if isinstance(error, StillOnDisk):
            self._forget()
            self._bridge.unhandled.emit(error)  # the task's own banner goes with it
        else:
            self._task.errands.report(error)


def _delete_thread(thrice: Thrice, run_id: str) -> None:
    """The open run goes last, so that it is still there if another cannot go."""
    for run in thrice.thread(run_id):
        if run.id != run_id:
            with suppress(StillOnDisk):  # the last one says so
                delete_run(thrice, run.id)
    delete_run(thrice, run_id)
