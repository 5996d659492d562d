"""Changing what a goal was taken to mean, and editing an attempt's script."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from thrice.events import Work
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Choice,
    CodeView,
    Dialog,
    Label,
    TextBox,
    pick_files,
    row,
    translate,
)
from thrice_desktop.work.composer.chips import Chips
from thrice_desktop.work.thread.sentences import works


class GoalDialog(Dialog):
    """Without a `work`, only the words can change: the work and the files hold for all goals."""

    def __init__(
        self,
        parent: QWidget,
        text: str,
        work: Work | None,
        files: Sequence[str],
        folder: Path | None,
    ) -> None:
        super().__init__(parent, translate("GoalDialog", "Change the goal"))
        self._folder = folder
        self.words = TextBox(self.tr("Your words"), lowest=64)
        self.words.setPlainText(text)
        self.work = Choice(
            self.tr("What Thrice should do"), {str(k): v for k, v in works().items()}
        )
        self.work.choose(work or "")
        self.files = Chips()
        self.files.files = list(files)
        self.files.changed.connect(self._show_files)
        self.body.addWidget(Label(self.words.accessibleName(), "strong"))
        self.body.addWidget(self.words)
        if work:
            add = Button(self.tr("Add files…"), self._pick_files, icon="plus", kind="quiet")
            named = self.tr("A file that your words name is always used.")
            self.body.addLayout(
                row(Label(self.work.accessibleName(), "strong"), STRETCH, self.work)
            )
            self.body.addLayout(row(Label(self.tr("Files to use"), "strong"), STRETCH, add))
            self.body.addWidget(self.files)
            self.body.addWidget(Label(named, "small", wrap=True))
            self._show_files()
        self.body.addStretch(1)
        start = self.add_buttons(self.tr("Start over"), self.accept)
        self.words.textChanged.connect(lambda: start.setEnabled(bool(self.words.text)))
        self.setMinimumWidth(520)

    def _pick_files(self) -> None:
        pick_files(self, self.tr("Files to use"), self._add, self._folder)

    def _add(self, paths: list[Path]) -> None:
        self.files.attach(paths, self._folder)
        self._show_files()

    def _show_files(self) -> None:
        self.files.refresh("ask")


class ScriptDialog(Dialog):
    def __init__(self, parent: QWidget, script: str) -> None:
        super().__init__(parent, translate("ScriptDialog", "Edit the script and run it"))
        self.script = CodeView(self.tr("Python script"), script, "script.py", max_lines=None)
        self.script.setReadOnly(False)
        promise = self.tr("It runs on a copy of your folder, without the model. Your checks apply.")
        self.body.addWidget(Label(promise, "muted", wrap=True))
        self.body.addWidget(self.script, 1)
        run = self.add_buttons(self.tr("Run it"), self.accept)
        self.script.textChanged.connect(
            lambda: run.setEnabled(bool(self.script.toPlainText().strip()))
        )
        self.resize(720, 480)
