"""Learning a rule from the selected entries, and testing a lesson."""

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.memory.proposals import Proposal
from thrice.progress import OnProgress
from thrice.reflection.records import TrialReport
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge
from thrice_desktop.progress.wording import tell_of_trial
from thrice_desktop.widgets import Banner, Button, ElidedLabel, Panel, row, tooltip
from thrice_desktop.widgets.long_list import LongList
from thrice_desktop.widgets.working import Working

MOST_EXAMPLES = 20  # more would not fit a small model's window


class Learning(Panel):
    """The bar under the list. `working` is for the page to place."""

    proposed = Signal()
    tested = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge, banner: Banner, entries: LongList) -> None:
        super().__init__()
        self._thrice, self._banner, self._entries = thrice, banner, entries
        self.working = Working(bridge, banner)
        self._hint = ElidedLabel(role="small")
        self._learn = Button(self.tr("Learn a rule"), self._start, icon="sparkles")
        self.setLayout(row((self._hint, 1), self._learn, margins=(10, 0, 12, 0)))
        how = self.tr(
            "Select two or more examples with Shift or Ctrl, and Thrice finds their rule."
        )
        self._learn.setToolTip(tooltip(how))
        self._learn.setAccessibleDescription(how)
        entries.allow_several()
        entries.selectionModel().selectionChanged.connect(self._count)
        entries.loaded.connect(self._count)

    def retest(self, entry_id: str) -> None:
        retest = self._thrice.reflection.retest
        label = self.tr("Replaying tasks with and without the lesson")
        self.working.start(label, lambda show, stop: retest(entry_id, stop, show), self._tell)

    def _count(self) -> None:
        count = self._entries.selected_count
        self._learn.setEnabled(2 <= count <= MOST_EXAMPLES)
        if count < 2:
            self._hint.setText(self.tr("To learn a rule, select 2 or more memories"))
        elif count > MOST_EXAMPLES:
            self._hint.setText(self.tr("Select at most {0}").format(MOST_EXAMPLES))
        else:
            self._hint.setText(self.tr("{0} selected").format(count))

    def _start(self) -> None:
        reflection, fetch = self._thrice.reflection, self._entries.selection_fetcher()

        def work(_: OnProgress, stop: StopSignal) -> Proposal:
            return reflection.learn_rule([listed.entry.id for listed in fetch()], stop)

        self.working.start(self.tr("Looking for a rule"), work, lambda _: self.proposed.emit())

    def _tell(self, report: TrialReport) -> None:
        tell_of_trial(self._banner, report)
        self.tested.emit()
