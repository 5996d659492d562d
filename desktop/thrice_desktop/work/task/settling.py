"""A finished task's changes: which are in place, and Apply, Reject and Undo."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from thrice.app import Thrice
from thrice.errors import ChangedInput, ReadOnlyFile, ThriceError
from thrice.events import Changes, ChangesSettled, RunFinished
from thrice.workspace import ChangeSet
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Action
from thrice_desktop.work.result.tabs import OutcomeTabs
from thrice_desktop.work.runs.errands import Errands
from thrice_desktop.work.task.footer import Footer, Standing


class Settling(QObject):
    deciding = Signal()
    decided = Signal()
    again_wanted = Signal()
    shown = Signal(object)  # the `Standing`

    def __init__(
        self,
        parent: QObject,
        thrice: Thrice,
        bridge: Bridge,
        tabs: OutcomeTabs,
        footer: Footer,
        errands: Errands,
    ) -> None:
        super().__init__(parent)
        self._thrice, self._bridge = thrice, bridge
        self._tabs, self._footer, self._errands = tabs, footer, errands
        self._end: RunFinished | None = None
        self.changes: Changes = "none"
        self.applied: list[str] = []  # wholly or in part
        self._partly: dict[str, list[int]] = {}
        self._can_be_a_job = False
        footer.apply.connect(self.apply)
        footer.reject.connect(lambda: self._decide(thrice.reject))
        footer.undo.connect(lambda: self._decide(thrice.undo))
        tabs.files.undo_wanted.connect(self._undo_part)
        tabs.files.selection_changed.connect(self._show)

    def begin(self, end: RunFinished) -> None:
        self._end, self.changes = end, end.changes
        self.applied = list(end.files) if end.changes == "applied" else []
        thrice = self._thrice
        if end.files:
            self._bridge.call(
                self,
                lambda: _worked_out(thrice.changes(end.run_id)),
                self._take_changes,
                lambda error: self._tabs.lose_changes(in_words(str(error))),
            )
        else:
            self._look_closer()
        self._show()

    def take(self, settled: ChangesSettled) -> None:
        self.changes = settled.changes
        if settled.changes == "applied":
            self.applied = sorted({*self.applied, *settled.files})
        elif settled.changes == "undone":
            self.applied, self._partly = [], {}
        self._look_closer()
        self._show()

    def apply(self) -> None:
        self._apply(force=False)

    def _apply(self, force: bool) -> None:
        button, choices = self._footer.apply_button, self._tabs.files.choices
        if button.isVisible() and button.isEnabled():
            thrice, files, hunks = self._thrice, choices.whole_files, choices.hunks
            self._decide(lambda run_id: thrice.apply(run_id, files, hunks=hunks, force=force))

    def _undo_part(self, paths: Sequence[str]) -> None:
        """What was taken back is unticked, or the next Apply would bring it in again."""

        def untick() -> None:
            self._tabs.files.choices.tick(paths, False)

        if self._footer.isEnabled():
            self._decide(partial(self._thrice.undo, only=paths), untick)

    def _take_changes(self, changes: ChangeSet) -> None:
        self._tabs.show_changes(changes)
        self._look_closer()

    def _look_closer(self) -> None:
        """The events name the applied files, but not their hunks."""
        if self._end is None:
            return
        thrice, run_id, changes = self._thrice, self._end.run_id, self._tabs.files.changes

        def look() -> tuple[dict[str, list[int]], bool]:
            placed = thrice.applied(run_id) if changes else {}
            partly = {
                change.path: placed[change.path]
                for change in changes.edits
                if change.path in placed and len(placed[change.path]) < len(change.hunks)
            }
            return partly, thrice.jobs.can_save(run_id)

        def seen(found: tuple[dict[str, list[int]], bool]) -> None:
            self._partly, self._can_be_a_job = found
            self._show()

        self._bridge.call(self, look, seen, self._errands.report, latest="look")

    def _show(self) -> None:
        if self._end is None:
            return
        files = self._tabs.files
        files.set_state(self.changes != "rejected", self.applied, self._partly)
        standing = Standing(
            self.changes,
            applied=files.count(self.applied),
            waiting=files.count(self._end.files) - files.count(self.applied) + len(self._partly),
            selected=files.count(files.selected),
            selected_in_part=bool(files.choices.hunks),
            can_be_a_job=self._can_be_a_job,
            held_back=in_words(self._end.held_back) if self.changes == "pending" else "",
        )
        self._footer.show_state(standing)
        self.shown.emit(standing)

    def _decide(self, decide: Callable[[str], object], then: Action = lambda: None) -> None:
        def done() -> None:
            then()
            self._decided()

        assert self._end is not None
        run_id = self._end.run_id
        self.deciding.emit()
        self._footer.setEnabled(False)
        self._errands.run(lambda: decide(run_id), done, self._decided)

    def _decided(self, error: ThriceError | None = None) -> None:
        self._footer.setEnabled(True)
        if error:
            again: dict[str, Action] = {self.tr("Run again"): self.again_wanted.emit}
            actions = {} if self.applied or isinstance(error, ReadOnlyFile) else again
            if isinstance(error, ChangedInput | ReadOnlyFile):
                actions[self.tr("Apply anyway")] = partial(self._apply, force=True)
                remedy = self.tr("Nothing was touched.")
                if isinstance(error, ChangedInput) and not self.applied:
                    remedy = self.tr("Nothing was touched. Run again to use the files as they are.")
                error = ThriceError(error.cause, remedy)
            self._errands.report(error, actions or None)
        self.decided.emit()


def _worked_out(changes: ChangeSet) -> ChangeSet:
    """Finding the losses hashes every file, which must not be left to the GUI thread."""
    _ = changes.lost
    return changes
