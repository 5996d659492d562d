"""The controls that decide which entries the Memory page lists."""

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QTabBar

from thrice.memory import SHARED, Entry
from thrice_desktop.memory import wording
from thrice_desktop.memory.browsing import CONFLICTS, IN_USE, PROPOSALS, View
from thrice_desktop.page import Project
from thrice_desktop.widgets import Choice, Field

_TYPING_PAUSE_MILLISECONDS = 250


class Filters(QObject):
    """The page places its controls."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.search = Field(self.tr("Search memory"), self.tr("Search"), "search")
        self.search.setClearButtonEnabled(True)
        kinds: dict[str, str] = {kind: look.word for kind, look in wording.kind_looks().items()}
        self.kind = Choice(self.tr("Kind"), {"": self.tr("All kinds")} | kinds)
        scopes = {"here": self.tr("Here and everywhere"), "all": self.tr("All projects")}
        self.scope = Choice(self.tr("Projects"), scopes)
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(self.tr("Memories by state"))
        self._titles = (
            self.tr("In use"),
            self.tr("Suggested"),
            self.tr("Retired"),
            self.tr("Conflicts"),
            self.tr("Proposals"),
        )
        for title in self._titles:
            self.tabs.addTab(title)
        for tab in (CONFLICTS, PROPOSALS):
            self.tabs.setTabVisible(tab, False)
        self.tabs.currentChanged.connect(self._enable_for)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self.search.textChanged.connect(lambda _: self._typing.start())
        for signal in (
            self.search.returnPressed,
            self._typing.timeout,
            self.tabs.currentChanged,
            self.kind.currentIndexChanged,
            self.scope.currentIndexChanged,
        ):
            signal.connect(self._announce)

    def view(self, project: Project, only: str) -> View:
        namespace = project.namespace if self.scope.value == "here" else None
        kinds = tuple(kind for kind in wording.kind_looks() if kind == self.kind.value)
        return View(self.tabs.currentIndex(), namespace, kinds, self.search.text().strip(), only)

    def show_project(self, project: Project) -> None:
        here = self.tr("Here and everywhere") if project.folder else self.tr("Everywhere")
        self.scope.setItemText(0, here)

    def show_counts(self, counts: list[int]) -> None:
        for tab, (title, count) in enumerate(zip(self._titles, counts, strict=True)):
            self.tabs.setTabText(tab, f"{title}  {count:,}" if count else title)
        for tab in (CONFLICTS, PROPOSALS):
            if not counts[tab] and self.tabs.currentIndex() == tab:
                self.tabs.setCurrentIndex(IN_USE)
            self.tabs.setTabVisible(tab, counts[tab] > 0)

    def open_tab(self, tab: int) -> None:
        self.tabs.setTabVisible(tab, True)
        self.tabs.setCurrentIndex(tab)

    def let_through(self, entry: Entry, tab: int, project: Project) -> None:
        """Lift whatever would hide `entry`, without `changed`."""
        is_here = entry.namespace in (SHARED, project.namespace)
        with QSignalBlocker(self):
            self.search.clear()
            self.kind.choose("")
            self.scope.choose("here" if is_here else "all")
            self.open_tab(tab)
        self._typing.stop()

    def _enable_for(self, tab: int) -> None:
        for control in (self.search, self.kind, self.scope):
            control.setEnabled(tab != PROPOSALS)  # which are never filtered

    def _announce(self) -> None:
        self._typing.stop()
        self.changed.emit()
