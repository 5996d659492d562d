"""Everything that Thrice remembers, to search, correct and erase."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QStackedWidget, QTabBar

from thrice.errors import ThriceError
from thrice.events import Source
from thrice.memory import SHARED, Entry, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.library import PassageDialog
from thrice_desktop.library.places import scope_in_words
from thrice_desktop.memory import wording
from thrice_desktop.memory.add_dialog import AddDialog
from thrice_desktop.memory.browsing import (
    CONFLICTS,
    IN_USE,
    RETIRED,
    SUGGESTED,
    Listed,
    View,
    tab_of,
)
from thrice_desktop.memory.detail import Detail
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
    column,
    confirm,
    row,
)
from thrice_desktop.widgets.long_list import Face, LongList

if TYPE_CHECKING:
    from thrice.app import Thrice

_TYPING_PAUSE_MILLISECONDS = 250


class MemoryPage(Page):
    def __init__(self, thrice: "Thrice", bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self._shown: View | None = None
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self.banner = Banner()
        self.upkeep = Upkeep(thrice, bridge, self.banner)
        self.list = LongList(self.tr("Memories"), bridge, self._face)
        self.detail = Detail(thrice, bridge)
        self._add_first = Button(self.tr("Add a memory"), self.add, icon="plus")
        self.empty = EmptyState("brain", "", "", self._add_first)
        self._filled = Panel(row((self.list, 1), (self.detail, 1)))
        self._body = QStackedWidget()
        for widget in (Panel(), self.empty, self._filled):
            self._body.addWidget(widget)
        self._build_filters()
        more = Button(self.tr("More"), icon="ellipsis", kind="icon")
        more.setMenu(self.upkeep.menu(more))
        add = Button(self.tr("Add"), self.add, icon="plus", kind="primary")
        top = row(Label(self.tr("Memory"), "title"), 12, (self.search, 1), self.kind, add, more)
        tabs = row(self.tabs, STRETCH, self._searching, self.scope)
        parts = (top, tabs, self.banner, self.upkeep, (self._body, 1))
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
        )
        for title in self._tab_titles:
            self.tabs.addTab(title)
        self.tabs.setTabVisible(CONFLICTS, False)

    def _connect(self) -> None:
        self.search.textChanged.connect(lambda _: self._typing.start())
        self.search.returnPressed.connect(self.refresh)
        self._typing.timeout.connect(self.refresh)
        for changed in (
            self.tabs.currentChanged,
            self.kind.currentIndexChanged,
            self.scope.currentIndexChanged,
        ):
            changed.connect(lambda _: self.refresh())
        self.upkeep.changed.connect(self.refresh)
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

    def add(self) -> AddDialog:
        dialog = AddDialog(self, self.thrice, self.bridge, self.project)
        dialog.written.connect(self._report_write)
        dialog.open()
        return dialog

    def _load(self, select: str | None = None) -> None:
        self._typing.stop()
        namespace = self.project.namespace if self.scope.value == "here" else None
        kinds = tuple(kind for kind in wording.kind_looks() if kind == self.kind.value)
        view = View(self.tabs.currentIndex(), namespace, kinds, self.search.text().strip())
        thrice, from_top = self.thrice, view != self._shown or select is not None
        self._shown = view
        self._searching.setVisible(bool(view.query))
        self.list.load(
            lambda stop: view.rows(thrice.memory, stop), from_top=from_top, select=select
        )
        self.bridge.call(
            self, lambda: view.counts(thrice.memory), self._show_counts, self._fail, latest="counts"
        )

    def _show_counts(self, counts: list[int]) -> None:
        for tab, (title, count) in enumerate(zip(self._tab_titles, counts, strict=True)):
            self.tabs.setTabText(tab, f"{title}  {count:,}" if count else title)
        if not counts[CONFLICTS] and self.tabs.currentIndex() == CONFLICTS:
            self.tabs.setCurrentIndex(IN_USE)
        self.tabs.setTabVisible(CONFLICTS, counts[CONFLICTS] > 0)

    def _show_loaded(self) -> None:
        self._searching.hide()
        self._body.setCurrentWidget(self._filled if self.list.total else self.empty)
        tab, is_filtered = (
            self.tabs.currentIndex(),
            bool(self.search.text().strip() or self.kind.value),
        )
        title, detail = {
            SUGGESTED: (
                self.tr("Nothing is suggested"),
                self.tr("What Thrice learns by itself waits here until a check or you approve it."),
            ),
            RETIRED: (
                self.tr("Nothing is retired"),
                self.tr("What is replaced, disabled or archived stays here, and can be restored."),
            ),
        }.get(tab) or (
            self.tr("No memories yet"),
            self.tr("Tell Thrice a fact or a rule once, and it will use it whenever it matters."),
        )
        if is_filtered:
            title, detail = (
                self.tr("Nothing found"),
                self.tr("Try other words, another kind or another tab."),
            )
        self.empty.title.setText(title)
        self.empty.detail.setText(detail)
        self._add_first.setVisible(tab == IN_USE and not is_filtered)

    def _face(self, listed: Listed) -> Face:
        entry = listed.entry
        icon, kind, tone = wording.kind_looks()[entry.kind]
        words = [kind, wording.origin_in_words(entry)]
        if entry.state not in ("active", "candidate"):
            icon, state, tone = wording.state_look(entry.state)
            words.insert(0, state)
        if listed.relevance is not None:
            words.insert(0, self.tr("{0}% match").format(round(listed.relevance * 100)))
        if entry.uses:
            words.append(wording.record_in_words(entry))
        if entry.namespace != SHARED:
            words.append(scope_in_words(entry.namespace, self.project))
        return Face(
            entry.id, icon, entry.text.lstrip("# "), " · ".join(words), tone, "pin" * entry.pinned
        )

    def _show_chosen(self, listed: Listed | None) -> None:
        if listed:
            why = listed.why and self.tr("Why it was found: {0}").format(listed.why)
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
        with QSignalBlocker(self.search), QSignalBlocker(self.kind), QSignalBlocker(self.scope):
            self.search.clear()
            self.kind.choose("")
            self.scope.choose("here")
        self.tabs.setTabVisible(tab, True)
        self.tabs.setCurrentIndex(tab)
        self._load(select=result.entry.id)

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
