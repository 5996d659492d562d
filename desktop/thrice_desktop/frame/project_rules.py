"""The checks and the protected files with which each task in a project begins."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from thrice.agent.checks import Check
from thrice_desktop.languages import in_words
from thrice_desktop.state import ProjectRules
from thrice_desktop.widgets import (
    Button,
    Dialog,
    Label,
    Note,
    Panel,
    clear,
    column,
    row,
    translate,
)
from thrice_desktop.work.composer.check_editor import CheckEditor


class ProjectRulesDialog(Dialog):
    def __init__(self, parent: QWidget, folder: Path, rules: ProjectRules) -> None:
        title = translate("ProjectRulesDialog", "Checks and exclusions for {0}")
        super().__init__(parent, title.format(folder.name or folder))
        self._checks = list(rules.done_when)
        self._listed, self._editor = column(spacing=2), CheckEditor()
        self._protected = QPlainTextEdit("\n".join(rules.protect))
        self._protected.setAccessibleName(self.tr("Files that Thrice must not change"))
        self._protected.setPlaceholderText(
            self.tr("One on each line, such as ledger.xlsx or old/*")
        )
        self._protected.setTabChangesFocus(True)
        self._protected.setFixedHeight(72)
        for part in (
            Label(self.tr("Each new task in this project begins with these."), "muted", wrap=True),
            Panel(self._listed),
            self._editor,
            Label(self._protected.accessibleName(), "strong"),
            self._protected,
        ):
            self.body.addWidget(part)
        self.add_buttons(self.tr("Save"), self._save)
        self.setMinimumWidth(620)
        self._editor.added.connect(self._add)
        self._list()

    @property
    def rules(self) -> ProjectRules:
        lines = map(str.strip, self._protected.toPlainText().splitlines())
        return ProjectRules(done_when=tuple(self._checks), protect=tuple(filter(None, lines)))

    def contents(self) -> str:
        return "\n".join([super().contents(), *(check.describe() for check in self._checks)])

    def _save(self) -> None:
        if not self._editor.is_begun or self._editor.add():
            self.accept()

    def _add(self, check: Check) -> None:
        if check not in self._checks:
            self._checks.append(check)
        self._list()

    def _remove(self, check: Check) -> None:
        self._checks.remove(check)
        self._list()

    def _list(self) -> None:
        clear(self._listed)
        for check in self._checks:
            name = self.tr("Remove {0}").format(in_words(check.describe()))
            remove = Button(name, partial(self._remove, check), icon="x", kind="icon")
            note = Note("list-checks", in_words(check.describe()), "accent")
            self._listed.addWidget(Panel(row((note, 1), remove)))
