"""Undo for a part of a task's changes."""

from thrice_desktop.widgets import Action, Button, translate


class UndoButton(Button):
    def __init__(self, what: str, undo: Action) -> None:
        super().__init__(translate("UndoButton", "Undo"), undo, icon="undo-2", kind="quiet")
        self.setAccessibleName(translate("UndoButton", "Undo {0}").format(what))
        self.hide()
