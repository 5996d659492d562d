"""Everything that Thrice remembers, to search, correct and erase."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar

from thrice.errors import ThriceError
from thrice.events import Source
from thrice.memory import SHARED, Entry, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.library import PassageDialog
from thrice_desktop.memory import wording
from thrice_desktop.memory.add_dialog import AddDialog
from thrice_desktop.memory.browsing import (
    CONFLICTS,
    IN_USE,
    PROPOSALS,
    Listed,
    View,
    tab_of,
)
from thrice_desktop.memory.detail import Detail
from thrice_desktop.memory.learning import Learning
from thrice_desktop.memory.proposals import Offer, ProposalList, open_proposals
from thrice_desktop.memory.story import Change
from thrice_desktop.memory.upkeep import Upkeep
from thrice_desktop.page import Page
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Action,
    Banner,
    Button,
    Choice,
    EmptyState,
    Field,
    Glyph,
    Label,
    Panel,
    Scrolled,
    column,
    confirm,
    row,
)
from thrice_desktop.widgets.long_list import LongList

if TYPE_CHECKING:
    from thrice.app import Thrice

_TYPING_PAUSE_MILLISECONDS = 250


class MemoryPage(Page):
    has_search = True

    def __init__(self, thrice: "Thrice", bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self._shown: View | None = None
        self._only = ""
        self._all = Button(self.tr("Show all memories"), self._filter, icon="x", kind="quiet")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self.banner = Banner()
        self.upkeep = Upkeep(thrice, bridge, self.banner)
        self.list = LongList(
            self.tr("Memories"), bridge, lambda listed: wording.face(listed, self.project)
        )
        self.detail = Detail(thrice, bridge)
        self._add_first = Button(self.tr("Add a memory"), self.add, icon="plus")
        self.empty = EmptyState("brain", "", "", self._add_first)
        self.learning = Learning(thrice, bridge, self.banner, self.list)
        self.proposals = ProposalList(thrice, bridge, self.banner)
        self._proposed = Scrolled(column(self.proposals, STRETCH))
        self._filled = Panel(
            row((Panel(column(self._all, (self.list, 1), self.learning)), 1), (self.detail, 1))
        )
        self._body = QStackedWidget()
        for widget in (Panel(), self.empty, self._filled, self._proposed):
            self._body.addWidget(widget)
        self._build_filters()
        more = Button(self.tr("More"), icon="ellipsis", kind="icon")
        more.setMenu(self.upkeep.menu(more))
        add = Button(self.tr("Add"), self.add, icon="plus", kind="primary")
        top = row(Label(self.tr("Memory"), "title"), 12, (self.search, 1), self.kind, add, more)
        tabs = row(self.tabs, STRETCH, self._searching, self.scope)
        parts = (top, tabs, self.banner, self.upkeep, self.learning.working, (self._body, 1))
        self.setLayout(column(*parts, spacing=10, margins=(24, 18, 24, 16)))
        self._searching.hide()
        self._connect()

    def _build_filters(self) -> None:
        self.search = Field(self.tr("Search memory"), self.tr("Search"), "search")
        self.search.setClearButtonEnabled(True)
        self._searching = Glyph(SPINNER)
        kinds: dict[str, str] = {kind: look.word for kind, look in wording.kind_looks().items()}
        self.kind = Choice(self.tr("Kind"), {"": self.tr("All kinds")} | kinds)
        scopes = {"here": self.tr("Project and shared"), "all": self.tr("All projects")}
        self.scope = Choice(self.tr("Projects"), scopes)
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(self.tr("Memories by state"))
        self._tab_titles = (
            self.tr("In use"),
            self.tr("Suggested"),
            self.tr("Retired"),
            self.tr("Conflicts"),
            self.tr("Proposals"),
        )
        for title in self._tab_titles:
            self.tabs.addTab(title)
        for tab in (CONFLICTS, PROPOSALS):
            self.tabs.setTabVisible(tab, False)

    def _connect(self) -> None:
        self.search.textChanged.connect(lambda _: self._typing.start())
        self.search.returnPressed.connect(self._filter)
        self._typing.timeout.connect(self._filter)
        for changed in (
            self.tabs.currentChanged,
            self.kind.currentIndexChanged,
            self.scope.currentIndexChanged,
        ):
            changed.connect(lambda _: self._filter())
        for altered in (self.upkeep.changed, self.proposals.changed, self.learning.tested):
            altered.connect(self.refresh)
        self.learning.proposed.connect(self._open_proposals)
        self.detail.grounds.retest_wanted.connect(self.learning.retest)
        self.detail.grounds.task_wanted.connect(self.task_requested)
        self.list.chosen.connect(self._show_chosen)
        self.list.loaded.connect(self._show_loaded)
        self.list.failed.connect(self._fail)
        self.list.activated.connect(lambda _: self._activate())
        self.detail.change_wanted.connect(self._change)
        self.detail.erasure_wanted.connect(self._ask_to_erase)
        self.detail.background.task_wanted.connect(self.task_requested)
        self.detail.background.passage_wanted.connect(self._open_passage)

    def refresh(self) -> None:
        here = self.tr("Project and shared") if self.project.folder else self.tr("Shared")
        self.scope.setItemText(0, here)
        self._load()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def reveal(self, entry_id: str) -> None:
        thrice = self.thrice
        self.bridge.call(self, lambda: thrice.memory.get(entry_id), self._reveal, self._fail)

    def add(self) -> AddDialog:
        dialog = AddDialog(self, self.thrice, self.bridge, self.project)
        dialog.written.connect(self._report_write)
        dialog.open()
        return dialog

    def hideEvent(self, event: QHideEvent) -> None:
        self._only = ""

    def _filter(self) -> None:
        self._only = ""
        self.refresh()

    def _load(self, select: str | None = None) -> None:
        self._typing.stop()
        namespace = self.project.namespace if self.scope.value == "here" else None
        kinds = tuple(kind for kind in wording.kind_looks() if kind == self.kind.value)
        view = View(
            self.tabs.currentIndex(), namespace, kinds, self.search.text().strip(), self._only
        )
        self._all.setVisible(bool(self._only))
        thrice, from_top = self.thrice, view != self._shown or select is not None
        self._shown = view
        self._searching.setVisible(bool(view.query))
        self.list.load(
            lambda stop: view.rows(thrice.memory, stop), from_top=from_top, select=select
        )
        self.bridge.call(
            self,
            lambda: (view.counts(thrice.memory), open_proposals(thrice)),
            lambda found: self._show_counts(*found),
            self._fail,
            latest="counts",
        )

    def _show_counts(self, counts: list[int], offers: list[Offer]) -> None:
        self.proposals.show_offers(offers)
        counts = [*counts, len(offers)]
        for tab, (title, count) in enumerate(zip(self._tab_titles, counts, strict=True)):
            self.tabs.setTabText(tab, f"{title}  {count:,}" if count else title)
        for tab in (CONFLICTS, PROPOSALS):
            if not counts[tab] and self.tabs.currentIndex() == tab:
                self.tabs.setCurrentIndex(IN_USE)
            self.tabs.setTabVisible(tab, counts[tab] > 0)

    def _open_proposals(self) -> None:
        self.tabs.setTabVisible(PROPOSALS, True)
        self.tabs.setCurrentIndex(PROPOSALS)
        self.refresh()

    def _show_loaded(self) -> None:
        self._searching.hide()
        if self.tabs.currentIndex() == PROPOSALS:
            self._body.setCurrentWidget(self._proposed)
            return
        self._body.setCurrentWidget(self._filled if self.list.total else self.empty)
        tab, is_filtered = (
            self.tabs.currentIndex(),
            bool(self.search.text().strip() or self.kind.value),
        )
        title, detail = wording.emptiness(tab, is_filtered)
        self.empty.title.setText(title)
        self.empty.detail.setText(detail)
        self._add_first.setVisible(tab == IN_USE and not is_filtered)

    def _show_chosen(self, listed: Listed | None) -> None:
        if listed:
            why = listed.why and self.tr("Why it was found: {0}").format(in_words(listed.why))
            self.detail.show_entry(listed.entry, self.project, why)

    def _activate(self) -> None:
        if (entry := self.detail.entry) and entry.kind == "passage":
            self._open_passage(entry.id)

    def _open_passage(self, entry_id: str) -> None:
        source = Source(kind="memory", memory_id=entry_id)
        PassageDialog(self, self.thrice, self.bridge, source, self.project.folder).open()

    def _fail(self, error: ThriceError) -> None:
        self._searching.hide()
        self.banner.show_error(error)

    def _change(self, change: Change) -> None:
        def failed(error: ThriceError) -> None:
            self.banner.show_error(error)
            self.refresh()

        thrice = self.thrice
        self.banner.hide()
        self.bridge.call(self, lambda: change(thrice.memory), lambda _: self.refresh(), failed)

    def _report_write(self, result: WriteResult) -> None:
        assert result.entry
        tab = tab_of(result.entry.state)
        if replaced := result.superseded:
            undo: dict[str, Action] = {
                self.tr("Keep both"): lambda: self._change(
                    lambda m: [m.restore(old) for old in replaced]
                )
            }
            self.banner.say(
                self.tr("Remembered, in place of an earlier memory."), tone="good", actions=undo
            )
        elif result.conflicts_with:
            tab = CONFLICTS
            self.banner.say(
                self.tr("Remembered, but it may contradict another memory."), tone="warn"
            )
        else:
            known = result.outcome == "merged"
            self.banner.say(
                self.tr("Thrice knew that already.") if known else self.tr("Remembered."),
                tone="good",
            )
        self._select(result.entry, tab)

    def _reveal(self, entry: Entry | None) -> None:
        if entry is None:
            self.banner.say(self.tr("That memory has been erased."), tone="muted")
        else:
            self._select(entry, tab_of(entry.state), alone=True)

    def _select(self, entry: Entry, tab: int, alone: bool = False) -> None:
        is_here = entry.namespace in (SHARED, self.project.namespace)
        with QSignalBlocker(self.search), QSignalBlocker(self.kind), QSignalBlocker(self.scope):
            self.search.clear()
            self.kind.choose("")
            self.scope.choose("here" if is_here else "all")
        self.tabs.setTabVisible(tab, True)
        self.tabs.setCurrentIndex(tab)
        self._only = entry.id if alone else ""
        self._load(select=entry.id)

    def _ask_to_erase(self, entry: Entry) -> None:
        def erase() -> None:
            self.banner.say(self.tr("Erasing…"), icon=SPINNER)
            self.bridge.call(self, lambda: thrice.forget(entry.id), erased, self._fail)

        def erased(_: object) -> None:
            self.detail.drop(entry.id)
            self.banner.say(self.tr("Erased."), tone="good")
            self.refresh()

        thrice = self.thrice
        detail = self.tr(
            "It is erased from this computer, with its history and the prompts that quote it. "
            "Earlier exports and backups still hold it."
        )
        confirm(self, self.tr("Erase this memory for good?"), detail, self.tr("Erase"), erase)
