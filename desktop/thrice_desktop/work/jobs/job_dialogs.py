"""Saving a task as a job, and choosing the files for its next run."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.agent.learning.solutions.job import Job
from thrice.jobs.jobs import Jobs
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import (
    Banner,
    Button,
    Dialog,
    Field,
    Label,
    Note,
    column,
    pick_file,
    row,
    translate,
)
from thrice_desktop.work.result.saving import show_refusal

SUGGESTED_NAME = 80  # characters


class SaveJobDialog(Dialog):
    saved = Signal(object)

    def __init__(self, parent: QWidget, jobs: Jobs, bridge: Bridge, run_id: str, goal: str) -> None:
        super().__init__(parent, translate("SaveJobDialog", "Save as job"))
        self._jobs, self._bridge, self._run_id = jobs, bridge, run_id
        self.name, self.banner = Field(self.tr("The job's name")), Banner()
        short = shorten(goal, SUGGESTED_NAME, placeholder="", break_on_hyphens=False)
        self.name.setText(short or goal[:SUGGESTED_NAME])
        self.name.selectAll()
        self.name.returnPressed.connect(self._save)
        self.name.textEdited.connect(self.banner.hide)
        about = self.tr(
            "A job keeps this goal, its script and its checks. It runs on the next file at once,"
            " and needs the model only if a check fails."
        )
        for part in (Label(about, "muted", wrap=True), self.name, self.banner):
            self.body.addWidget(part)
        self.add_buttons(self.tr("Save"), self._save)
        self.name.setFocus()

    def _save(self) -> None:
        self._save_as(self.name.text(), replace=False)

    def _save_as(self, name: str, replace: bool) -> None:
        save = partial(self._jobs.save, self._run_id, name, replace)
        refused = partial(show_refusal, self.banner, partial(self._save_as, name, True))
        self._bridge.call(self, save, self._saved, refused)

    def _saved(self, job: Job) -> None:
        self.saved.emit(job)
        self.accept()


class RunJobDialog(Dialog):
    chosen = Signal(object, object)  # the inputs, and the results' names or none

    def __init__(
        self, parent: QWidget, job: Job, folder: Path | None, given: Sequence[Path]
    ) -> None:
        super().__init__(parent, job.name)
        self._job, self._folder = job, folder
        self.setMinimumWidth(540)
        if job.goal != job.name:
            self.body.addWidget(Label(job.goal[:400], "muted", wrap=True))
        self.inputs = [self._input(name) for name in job.inputs]
        self.outputs = [self._output(name) for name in job.outputs]
        for field, path in zip(self.inputs, given, strict=False):
            self._fill(field, path)
        if spare := [path.name for path in given[len(self.inputs) :]]:
            words = self.tr("Left out, as the job reads no more files: {0}").format(
                ", ".join(spare)[:200]
            )
            self.body.addWidget(Note("triangle-alert", words, "warn", "small"))
        for check in job.checks[:4]:
            words = self.tr("Done when, with the new names: {0}").format(in_words(check.describe()))
            self.body.addWidget(Note("list-checks", words, "accent", "small"))
        self._hint_at_names()
        self.add_buttons(self.tr("Run the job"), self._accept)
        for field in (*self.inputs, *self.outputs):
            field.returnPressed.connect(self._accept)

    def _input(self, name: str) -> Field:
        words = self.tr("Read in place of {0}").format(name)
        field = Field(words, name, "file-text")
        choose = Button(self.tr("Choose…"), partial(self._choose, field))
        self.body.addLayout(column(Label(words, "caption"), row((field, 1), choose), spacing=4))
        return field

    def _output(self, name: str) -> Field:
        words = self.tr("Write in place of {0}").format(name)
        field = Field(words, icon="file-plus")
        field.textChanged.connect(self._hint_at_names)
        self.body.addLayout(column(Label(words, "caption"), field, spacing=4))
        return field

    @property
    def _is_named(self) -> bool:
        return any(field.text().strip() for field in self.outputs)

    def _hint_at_names(self) -> None:
        """Thrice names all results or none. Once one is named, the others keep their old names."""
        automatic = self.tr("Leave it empty, and Thrice names it")
        for field, usual in zip(self.outputs, self._job.outputs, strict=True):
            field.setPlaceholderText(usual if self._is_named else automatic)

    def _choose(self, field: Field) -> None:
        pick_file(self, field.accessibleName(), partial(self._fill, field), start=self._folder)

    def _fill(self, field: Field, path: Path) -> None:
        if self._folder and path.is_relative_to(self._folder):
            path = path.relative_to(self._folder)
        field.setText(str(path))

    def _accept(self) -> None:
        inputs = _typed(self.inputs, self._job.inputs)
        self.chosen.emit(inputs, _typed(self.outputs, self._job.outputs) if self._is_named else [])
        self.accept()


def _typed(fields: Sequence[Field], usual: Sequence[str]) -> list[str]:
    return [field.text().strip() or name for field, name in zip(fields, usual, strict=True)]
