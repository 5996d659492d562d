"""The main window: the frame, its pages and its keys."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.journal import RunSummary
from thrice_desktop.bridge import Bridge
from thrice_desktop.frame.projects import Projects
from thrice_desktop.frame.sidebar import Sidebar, awaits_decision
from thrice_desktop.frame.status import Health, StatusBar, examine
from thrice_desktop.library import FolderWatch, LibraryPage
from thrice_desktop.memory import MemoryPage
from thrice_desktop.page import Page
from thrice_desktop.settings_page import SettingsPage
from thrice_desktop.setup.page import SetupPage
from thrice_desktop.state import StateFile
from thrice_desktop.widgets import Action, Banner, Panel, column, restyle, row
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.page import WorkPage


class MainWindow(QMainWindow):
    """Closing it stops its work. Whoever opened `thrice` closes that afterwards."""

    def __init__(self, thrice: Thrice) -> None:
        super().__init__()
        self.thrice = thrice
        self.bridge = Bridge(self)
        self._stored = StateFile(thrice.home, self.bridge)
        self._placement_known = False
        self.sidebar, self.status, self.banner = Sidebar(), StatusBar(), Banner()
        restyle(self.banner, edge=True)
        self.work = WorkPage(thrice, self.bridge)
        self.projects = Projects(self._stored, self.work, self.sidebar)
        self._pages: dict[str, Page] = {"work": self.work}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.work)
        middle = row(self.sidebar, (column(self.banner, (self._stack, 1), spacing=0), 1), spacing=0)
        self.setCentralWidget(Panel(column((middle, 1), self.status, spacing=0)))
        self.setWindowTitle("Thrice")
        self.setMinimumSize(900, 560)
        self.resize(1200, 720)
        self._watch = FolderWatch(self, thrice, self.bridge)
        self._connect()
        self._bind_keys()
        self._restore()

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def show_page(self, name: str) -> Page:
        """`name` is "work", "memory", "library", "settings" or "setup"."""
        if name not in self._pages:
            self._pages[name] = self._build(name)
            self._pages[name].task_requested.connect(self.open_task)
            self._stack.addWidget(self._pages[name])
        page = self._pages[name]
        page.project = self.projects.current
        self._stack.setCurrentWidget(page)
        self.sidebar.setVisible(name != "setup")
        self.sidebar.show_page(name)
        self.sidebar.mark_task(self.work.task.run_id if self.work.task and name == "work" else "")
        page.setFocus()
        page.refresh()
        return page

    def show_setup(self, at_embedder: bool = False) -> None:
        page = self.show_page("setup")
        assert isinstance(page, SetupPage)
        page.begin(at_embedder)

    def new_task(self) -> None:
        self.show_page("work")
        self.work.new_task()

    def open_task(self, run_id: str) -> None:
        self.show_page("work")
        self.work.open_task(run_id)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._list_tasks()  # the command line may have added some

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stored.update(geometry=self.saveGeometry().toBase64().toStdString())
        self.hide()
        self.bridge.close()
        self._stored.close()
        super().closeEvent(event)

    def _build(self, name: str) -> Page:
        if name == "memory":
            return MemoryPage(self.thrice, self.bridge)
        if name == "library":
            return LibraryPage(self.thrice, self.bridge)
        if name == "settings":
            settings = SettingsPage(self.thrice, self.bridge)
            settings.model_changed.connect(self._examine)
            settings.model_wanted.connect(self.show_setup)
            settings.embedder_wanted.connect(partial(self.show_setup, at_embedder=True))
            return settings
        setup = SetupPage(self.thrice, self.bridge)
        setup.changed.connect(self._examine)
        setup.closed.connect(self._leave_setup)
        setup.example.examples.chosen.connect(self._leave_setup)
        setup.example.examples.chosen.connect(self.projects.open_example)
        return setup

    def _connect(self) -> None:
        self.bridge.unhandled.connect(self._show_error)
        self.sidebar.page_chosen.connect(self._choose_page)
        self.sidebar.task_chosen.connect(self.open_task)
        self.sidebar.new_task_wanted.connect(self.new_task)
        self.projects.switched.connect(self._project_switched)
        self.work.tasks_changed.connect(self._tasks_changed)
        self.work.task_shown.connect(self._task_shown)
        self.work.speed_measured.connect(self._speed_measured)
        self.work.setup_wanted.connect(self.show_setup)

    def _bind_keys(self) -> None:
        keys: dict[str, Action] = {
            "Ctrl+N": self.new_task,
            "Ctrl+O": self.projects.choose_folder,
            "Ctrl+F": self._find,
            "Ctrl+.": self.work.stop,
            "Ctrl+Shift+Return": self._apply,
            "Ctrl+Shift+Enter": self._apply,
        }
        for number, name in enumerate(self.sidebar.pages, 1):
            keys[f"Ctrl+{number}"] = partial(self._choose_page, name)
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)

    def _restore(self) -> None:
        state = self._stored.state
        self.restoreGeometry(QByteArray.fromBase64(state.geometry.encode()))
        self.projects.switch(Path(state.folder) if state.folder else None)
        self.new_task()
        if self._stored.problem:
            self.banner.show_error(self._stored.problem)
        if not state.welcomed and not self.thrice.model.name:
            self.show_setup()
        elif state.open_task:
            self.bridge.call(self, self.thrice.runs, partial(self._reopen, state.open_task))
        self._list_tasks()
        self._examine()

    def _reopen(self, run_id: str, runs: list[RunSummary]) -> None:
        if any(run.id == run_id and awaits_decision(run) for run in runs):
            self.open_task(run_id)

    def _choose_page(self, name: str) -> None:
        """Choosing Work from a task leads back to the composer."""
        if name == "work" and (self.page is self.work or self.work.task is None):
            self.new_task()
        else:
            self.show_page(name)

    def _leave_setup(self) -> None:
        self._stored.update(welcomed=True)
        self.new_task()

    def _project_switched(self) -> None:
        self.page.project = self.projects.current
        self.page.refresh()

    def _task_shown(self, run_id: str) -> None:
        self.sidebar.mark_task(run_id if self.page is self.work else "")
        self._stored.update(open_task=run_id or None)

    def _tasks_changed(self) -> None:
        self._list_tasks()
        self._placement_known = False
        self._examine()

    def _list_tasks(self) -> None:
        self.bridge.call(
            self,
            self.thrice.runs,
            lambda runs: self.sidebar.show_tasks(runs, self.work.asking),
            latest="tasks",
        )

    def _speed_measured(self, tokens_per_second: float) -> None:
        self.status.show_speed(tokens_per_second)
        if not self._placement_known:  # only a loaded model has one
            self._placement_known = True
            self._examine()

    def _examine(self) -> None:
        self.bridge.call(self, partial(examine, self.thrice), self._show_health, latest="health")

    def _show_health(self, health: Health) -> None:
        self.status.show_health(health)
        readiness = self.work.start.readiness
        if problem := health.setup.problem:
            actions: dict[str, Action] = {
                self.tr("Set up…"): self.show_setup,
                self.tr("Look again"): self._examine,
            }
            readiness.say(
                self.tr("Thrice needs a model before it can work"), problem.cause, "warn", actions
            )
        else:
            readiness.hide()

    def _show_error(self, error: ThriceError) -> None:
        self.banner.show_error(error, way_to_setup(error.exit_code, self.show_setup))

    def _find(self) -> None:
        (
            self.page if self.page is self._pages.get("library") else self.show_page("memory")
        ).focus_search()

    def _apply(self) -> None:
        if self.work.task:
            self.work.task.apply()
