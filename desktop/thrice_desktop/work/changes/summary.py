"""The sum of a task's changes, with what they would lose."""

from collections import Counter

from thrice.workspace import ChangeSet
from thrice_desktop.widgets import ElidedLabel, Label, Note, Panel, column, counted, restyle

_MOST_NAMED = 8


class Losses(Panel):
    def __init__(self) -> None:
        super().__init__(role="well")
        restyle(self, ground="bad")
        self._counts: Counter[str] = Counter()
        self._title = Note("triangle-alert", tone="bad", role="strong")
        self._names, self._comfort = ElidedLabel(), Label(role="muted", wrap=True)
        details = column(self._names, self._comfort, spacing=2, margins=(24, 0, 0, 0))
        self.setLayout(column(self._title, details, spacing=4, margins=12))
        self.hide()

    def show_changes(self, changes: ChangeSet) -> None:
        self._counts = Counter(loss.how for loss in changes.lost)
        names = [loss.path for loss in changes.lost]
        self._names.setText(", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED))

    def show_state(self, is_offered: bool, is_applied: bool) -> None:
        deleted, overwritten = self._counts["deleted"], self._counts["overwritten"]
        if is_applied and deleted:
            forms = self.tr("1 file was deleted"), self.tr("{0} files were deleted")
        elif is_applied:
            forms = self.tr("1 file was overwritten"), self.tr("{0} files were overwritten")
        elif deleted:
            forms = self.tr("1 file will be deleted"), self.tr("{0} files will be deleted")
        else:
            forms = self.tr("1 file will be overwritten"), self.tr("{0} files will be overwritten")
        title = counted(deleted or overwritten, *forms)
        if deleted and overwritten:
            title = self.tr("{0}, {1} overwritten").format(title, f"{overwritten:,}")
        self._title.label.setText(title)
        self._comfort.setText(
            self.tr("The folder has no other copy. Undo brings the content back.")
        )
        self.setVisible(is_offered and bool(self._counts))


class Sum(Label):
    def __init__(self) -> None:
        super().__init__(role="strong", wrap=True)

    def show_changes(self, changes: ChangeSet, staying: int) -> None:
        overwritten = {loss.path for loss in changes.lost if loss.how == "overwritten"}
        kinds = Counter(change.kind for change in changes.edits if change.path not in overwritten)
        folders = len(changes.folder_moves)
        parts = [
            (folders, self.tr("1 folder moved"), self.tr("{0} folders moved")),
            (
                len(changes.shown_moves) - folders,
                self.tr("1 file moved"),
                self.tr("{0} files moved"),
            ),
            (kinds["added"], self.tr("1 new"), self.tr("{0} new")),
            (kinds["modified"], self.tr("1 changed"), self.tr("{0} changed")),
            (kinds["deleted"], self.tr("1 deleted"), self.tr("{0} deleted")),
            (len(overwritten), self.tr("1 overwritten"), self.tr("{0} overwritten")),
            (staying, self.tr("1 left where it is"), self.tr("{0} left where they are")),
        ]
        sums = (counted(*part).replace(" ", "\N{NO-BREAK SPACE}") for part in parts if part[0])
        self.setText(" · ".join(sums))
