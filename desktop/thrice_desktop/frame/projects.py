"""Which folder the window works in. Each keeps its own unsent draft, checks and exclusions."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from thrice.memory import namespace_for
from thrice_desktop.example_folders import Example, writable_copy
from thrice_desktop.frame.project_rules import ProjectRulesDialog
from thrice_desktop.frame.sidebar import Sidebar
from thrice_desktop.page import Project
from thrice_desktop.state import Draft, ProjectRules, StateFile
from thrice_desktop.widgets import confirm, pick_folder
from thrice_desktop.work.page import WorkPage

MOST_FOLDERS = 12
_LONGEST_QUOTE = 300


def _text_of(draft: Draft) -> str:
    return "\n".join([*draft.goals, draft.diff or ""]).strip()


def _real(folder: Path | None) -> Path | None:
    return Path(os.path.realpath(folder)) if folder else None


def _following(draft: Draft, rules: ProjectRules, instead_of: ProjectRules | None = None) -> Draft:
    """The draft with a project's checks and exclusions, and without those that they replace."""
    changes = {}
    for name in ("done_when", "protect"):
        ruled = getattr(rules, name)
        known = (*ruled, *getattr(instead_of, name, ()))
        changes[name] = (*ruled, *(each for each in getattr(draft, name) if each not in known))
    return draft.model_copy(update=changes)


class Projects(QObject):
    switched = Signal()

    def __init__(self, stored: StateFile, work: WorkPage, sidebar: Sidebar) -> None:
        super().__init__(work)
        self.current = Project()
        self._stored, self._work, self._sidebar = stored, work, sidebar
        self._composer = work.start.composer
        self._composer.changed.connect(self._keep_typing)
        sidebar.project_chosen.connect(self.switch)
        sidebar.rules_wanted.connect(self.edit_rules)
        work.start.folder_wanted.connect(self.choose_folder)
        work.start.folder_dropped.connect(self.switch)
        work.start.examples.chosen.connect(self.open_example)
        work.edit_wanted.connect(self._offer_draft)
        work.draft_sent.connect(self._clear_draft)

    def reopen(self) -> None:
        folder = self._stored.state.folder
        self._enter(Path(folder) if folder else None, self._stored.state.drafts.get(folder or ""))

    def switch(self, folder: Path | None, draft: Draft | None = None) -> None:
        draft = draft or self._stored.state.drafts.get(str(folder or ""))
        if draft is None and folder and self.current.folder is None:
            # A goal typed before its folder was opened goes along.
            draft = _following(self._composer.draft(), self._rules(folder))
            self._keep(None, Draft())
        self._enter(folder, draft)

    def follow(self, folder: Path | None) -> None:
        """The project is that of the open task. A task knows its folder by its real path."""
        if folder != _real(self.current.folder):
            known = (Path(each) for each in self._stored.state.folders)
            folder = next((each for each in known if _real(each) == folder), folder)
            self._become(folder, self._stored.state.drafts.get(str(folder or "")))
            self.switched.emit()

    def edit_rules(self) -> None:
        if folder := self.current.folder:
            dialog = ProjectRulesDialog(self._work.window(), folder, self._rules(folder))
            dialog.accepted.connect(lambda: self._change_rules(folder, dialog.rules))
            dialog.open()

    def choose_folder(self) -> None:
        pick_folder(self._work, self.tr("Open a folder"), self.switch, self.current.folder)

    def open_example(self, example: Example) -> None:
        copy = partial(writable_copy, example, self._work.thrice.home)
        self._work.bridge.call(
            self, copy, partial(self._offer_draft, draft=example.draft), latest="example"
        )

    def _enter(self, folder: Path | None, draft: Draft | None) -> None:
        self._become(folder, draft)
        self._work.new_task()
        self.switched.emit()

    def _become(self, folder: Path | None, draft: Draft | None) -> None:
        self.current = Project(folder, namespace_for(folder)) if folder else Project()
        folders = self._stored.state.folders
        if folder:
            folders = tuple(dict.fromkeys([str(folder), *folders]))[:MOST_FOLDERS]
        self._stored.update(folder=folder and str(folder), folders=folders)
        self._sidebar.show_project(folder, folders)
        self._work.project = self.current
        self._work.start.show_folder(folder)
        self._composer.load(draft or _following(Draft(), self._rules(folder)))

    def _rules(self, folder: Path | None) -> ProjectRules:
        return self._stored.state.rules.get(str(folder or ""), ProjectRules())

    def _change_rules(self, folder: Path, rules: ProjectRules) -> None:
        self._composer.load(_following(self._composer.draft(), rules, self._rules(folder)))
        self._stored.update(rules=self._stored.state.rules | {str(folder): rules})
        self._keep_typing()

    def _offer_draft(self, folder: Path | None, draft: Draft) -> None:
        unsent = _text_of(self._stored.state.drafts.get(str(folder or ""), Draft()))
        if unsent and unsent != _text_of(draft):
            self.switch(folder)
            question, verb = self.tr("Replace your unsent text?"), self.tr("Replace")
            replace = partial(self.switch, folder, draft)
            confirm(self._work, question, unsent[:_LONGEST_QUOTE], verb, replace)
        else:
            self.switch(folder, draft)

    def _keep_typing(self) -> None:
        self._keep(self.current.folder, self._composer.draft())

    def _clear_draft(self, folder: Path | None) -> None:
        sent = self._stored.state.drafts.get(str(folder or ""), Draft())
        kept = sent.model_dump(include={"quick", "protect", "approval", "agent"})
        if sent.agent and sent.mode != "plan":  # one that only reads would be left in Do
            kept["mode"] = sent.mode
        fresh = _following(Draft(**kept), self._rules(folder))
        self._keep(folder, fresh)
        if folder == self.current.folder:
            self._composer.load(fresh)

    def _keep(self, folder: Path | None, draft: Draft) -> None:
        drafts = self._stored.state.drafts | {str(folder or ""): draft}
        self._stored.update(drafts={key: each for key, each in drafts.items() if each != Draft()})
