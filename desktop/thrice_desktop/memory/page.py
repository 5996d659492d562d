"""Everything that Thrice remembers, to search, correct and erase."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.events import Source
from thrice.memory import Entry, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.memory import wording
from thrice_desktop.memory.add_dialog import AddDialog
from thrice_desktop.memory.browsing import CONFLICTS, IN_USE, PROPOSALS, Listed, View, tab_of
from thrice_desktop.memory.changing import Changer
from thrice_desktop.memory.detail import Detail
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.filters import Filters
from thrice_desktop.memory.learning import Learning
from thrice_desktop.memory.page_menu import Upkeep
from thrice_desktop.memory.proposals_view import Offer, ProposalList, open_proposals
from thrice_desktop.page import Page
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Banner,
    Button,
    EmptyState,
    Glyph,
    Label,
    Panel,
    Scrolled,
    column,
    row,
)
from thrice_desktop.widgets.long_list import Face, LongList


class MemoryPage(Page):
    has_search = True

    def __init__(self, thrice: Thrice, bridge: Bridge, edits: Edits) -> None:
        super().__init__(thrice, bridge)
        self._edits = edits
        self._shown = View(IN_USE, None, (), "")
        self._only = ""
        self._all = Button(self.tr("Show all memories"), self._filter, icon="x", kind="quiet")
        self.filters = filters = Filters(self)
        self._searching = Glyph(SPINNER)
        self.banner = Banner()
        self._changer = Changer(self, thrice, bridge, self.banner)
        self.upkeep = Upkeep(thrice, bridge, self.banner)
        self.list = LongList(self.tr("Memories"), bridge, self._face)
        self.detail = Detail(thrice, bridge, edits)
        self._add_first = Button(self.tr("Add a memory"), self.add, icon="plus")
        self.empty = EmptyState("brain", "", "", self._add_first)
        self.learning = Learning(thrice, bridge, self.banner, self.list)
        self.proposals = ProposalList(thrice, bridge, self.banner, edits)
        self._proposed = Scrolled(column(self.proposals, STRETCH))
        self._filled = Panel(
            row((Panel(column(self._all, (self.list, 1), self.learning)), 1), (self.detail, 1))
        )
        self._body = QStackedWidget()
        for widget in (Panel(), self.empty, self._filled, self._proposed):
            self._body.addWidget(widget)
        more = Button(self.tr("More"), icon="ellipsis", kind="icon")
        more.setMenu(self.upkeep.menu(more))
        add = Button(self.tr("Add"), self.add, icon="plus", kind="primary")
        title = Label(self.tr("Memory"), "title")
        top = row(title, 12, (filters.search, 1), filters.kind, add, more)
        tabs = row(filters.tabs, STRETCH, self._searching, filters.scope)
        parts = (top, tabs, self.banner, self.upkeep, self.learning.working, (self._body, 1))
        self.setLayout(column(*parts, spacing=10, margins=(24, 18, 24, 16)))
        self._searching.hide()
        self._connect()

    def _connect(self) -> None:
        self.filters.changed.connect(self._filter)
        for altered in (
            self.upkeep.changed,
            self.proposals.changed,
            self.learning.tested,
            self._changer.changed,
        ):
            altered.connect(self.refresh)
        # At once, since the window may be closed before the erasure has ended.
        self._changer.erasing.connect(lambda entry_id: self._edits.keep(entry_id, None))
        self._changer.erased.connect(self.detail.drop)
        self._edits.entry_erased.connect(self.detail.drop)
        self._edits.entry_erased.connect(lambda _: self._load())
        self._edits.changed.connect(self._mark_edits)
        self.learning.proposed.connect(self._open_proposals)
        self.detail.grounds.retest_wanted.connect(self.learning.retest)
        self.detail.grounds.task_wanted.connect(self.task_requested)
        self.list.chosen.connect(self._show_chosen)
        self.list.loaded.connect(self._show_loaded)
        self.list.failed.connect(self._fail)
        self.list.activated.connect(lambda _: self._activate())
        self.detail.change_wanted.connect(self._changer.make)
        self.detail.erasure_wanted.connect(self._changer.ask_to_erase)
        self.detail.background.task_wanted.connect(self.task_requested)
        self.detail.background.passage_wanted.connect(self._open_passage)

    def refresh(self) -> None:
        self.filters.show_project(self.project)
        self._edits.prune()
        self._load()

    def focus_search(self) -> None:
        if self.filters.tabs.currentIndex() == PROPOSALS:
            self.filters.open_tab(IN_USE)
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def reveal(self, entry_id: str) -> None:
        thrice = self.thrice
        self.bridge.call(self, lambda: thrice.memory.get(entry_id), self._reveal, self._fail)

    def add(self) -> AddDialog:
        dialog = AddDialog(self, self.thrice, self.bridge, self.project)
        dialog.stored.connect(self._report_write)
        dialog.open()
        return dialog

    def hideEvent(self, event: QHideEvent) -> None:
        self._only = ""

    def _face(self, listed: Listed) -> Face:
        is_edited = self._edits.get(listed.entry.id) not in (None, listed.entry.text)
        return wording.face(listed, self.project, is_edited)

    def _mark_edits(self) -> None:
        self.list.viewport().update()

    def _filter(self) -> None:
        self._only = ""
        self.refresh()

    def _load(self, select: str | None = None) -> None:
        view = self.filters.view(self.project, self._only)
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
        self.filters.show_counts([*counts, len(offers)])

    def _open_proposals(self) -> None:
        self.filters.open_tab(PROPOSALS)
        self.refresh()

    def _show_loaded(self) -> None:
        self._searching.hide()
        tab, is_filtered = self._shown.tab, bool(self._shown.query or self._shown.kinds)
        if tab == PROPOSALS:
            self._body.setCurrentWidget(self._proposed)
            return
        self._body.setCurrentWidget(self._filled if self.list.total else self.empty)
        title, detail = wording.emptiness(tab, is_filtered)
        self.empty.title.setText(title)
        self.empty.detail.say(detail)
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

    def _report_write(self, result: WriteResult) -> None:
        assert result.entry
        self._changer.report(result)
        self._select(
            result.entry, CONFLICTS if result.conflicts_with else tab_of(result.entry.state)
        )

    def _reveal(self, entry: Entry | None) -> None:
        if entry is None:
            self.banner.say(self.tr("That memory has been erased."), tone="muted")
        else:
            self._select(entry, tab_of(entry.state), alone=True)

    def _select(self, entry: Entry, tab: int, alone: bool = False) -> None:
        self.filters.let_through(entry, tab, self.project)
        self._only = entry.id if alone else ""
        self._load(select=entry.id)
