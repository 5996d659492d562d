"""The pages of an open window, each built when it is first shown, and the ways between them."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QTimer, Signal

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.journal import RunSummary
from thrice_desktop.bridge import Bridge
from thrice_desktop.frame.health import HealthWatch
from thrice_desktop.frame.job_watch import JobWatch
from thrice_desktop.frame.notifications import Notifier
from thrice_desktop.frame.projects import Projects
from thrice_desktop.frame.shell import Shell
from thrice_desktop.frame.tasks import RecentTasks, awaits_decision
from thrice_desktop.languages import in_words
from thrice_desktop.library.watch import FolderWatch
from thrice_desktop.memory.edits import Edits
from thrice_desktop.page import Page
from thrice_desktop.state import StateFile
from thrice_desktop.widgets.text_views import import_renderers
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.page import WorkPage

if TYPE_CHECKING:
    from thrice_desktop.memory.page import MemoryPage
    from thrice_desktop.settings.page import SettingsPage
    from thrice_desktop.setup.page import SetupPage

_REFLECTION_MILLISECONDS = 500
_READYING_MILLISECONDS = 400


class Pages(QObject):
    language_chosen = Signal(str)
    restore_wanted = Signal(object)

    def __init__(self, shell: Shell, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(shell)
        self._shell, self._thrice, self._bridge = shell, thrice, bridge
        self.stored = StateFile(thrice.home, bridge)
        self._edits = Edits(self.stored, thrice, bridge)
        self.work = work = WorkPage(thrice, bridge)
        work.keep_in(self.stored)
        self._built: dict[str, Page] = {"work": work}
        self._current: Page = work
        shell.stack.addWidget(work)
        self.projects = Projects(self.stored, work, shell.sidebar)
        self.tasks = RecentTasks(shell.sidebar, work)
        self.health = HealthWatch(shell.status, work)
        self.notifier = Notifier(shell, work)
        self._watch = FolderWatch(self, thrice, bridge)
        self.job_watch = JobWatch(self, thrice, bridge)
        self.job_watch.noticed.connect(self.notifier.tell_of_job)
        self.job_watch.noticed.connect(lambda _: self.tasks.refresh())
        bridge.unhandled.connect(self._show_error)
        self.projects.switched.connect(self._project_switched)
        self.notifier.task_wanted.connect(self.open_task)
        self.health.setup_wanted.connect(self.show_setup)
        self.health.models_wanted.connect(self.show_models)
        work.task_shown.connect(self._task_shown)
        work.setup_wanted.connect(self.show_setup)
        work.memory_wanted.connect(self.show_memory)
        work.tasks_changed.connect(self._edits.prune)  # deleting a task erases its memories
        self._passes: list[object] = []  # filled by reflection's thread, which must not call Qt
        thrice.reflection.on_pass.append(self._passes.append)
        thrice.reflection.on_practice.append(self._passes.append)
        looks = QTimer(self, interval=_REFLECTION_MILLISECONDS)
        looks.timeout.connect(self._show_reflection)
        looks.start()

    def restore(self, typed: str) -> None:
        """Go on where the last window stopped, or with what was typed while this one opened."""
        if typed:
            self.stored.add_typing(typed)
        state = self.stored.state
        self.projects.reopen()
        self.new_task()
        if problem := self.stored.problem:
            risk = self.tr("Until then, text that you have not sent or saved is lost on closing.")
            detail = f"{in_words(problem.remedy)}\n{risk}"
            self._shell.banner.say(in_words(problem.cause), detail, "bad")
        elif notices := self._thrice.notices:
            title = self.tr("Thrice put something right as it opened")
            self._shell.banner.say(title, "\n".join(map(in_words, notices)), "warn")
        if state.open_task and not typed:
            self._bridge.call(self, self._thrice.runs, partial(self._reopen, state.open_task))
        self.tasks.refresh()
        self.health.examine()
        self._edits.prune()
        QTimer.singleShot(_READYING_MILLISECONDS, self, self._get_ready)

    def catch_up(self) -> None:
        """The command line may have changed things while the window was in the background."""
        self.tasks.forget()
        self._edits.prune()
        self.health.examine_placement()
        self.notifier.withdraw()

    def close(self) -> None:
        self._thrice.reflection.on_pass.remove(self._passes.append)
        self._thrice.reflection.on_practice.remove(self._passes.append)
        self.notifier.withdraw()
        self.stored.close()

    def show(self, name: str) -> Page:
        if name not in self._built:
            self._built[name] = self._build(name)
            self._built[name].task_requested.connect(self.open_task)
        self._current = page = self._built[name]
        page.project = self.projects.current
        self._shell.present(page, with_sidebar=name != "setup")
        self._shell.sidebar.show_page(name)
        task = self.work.task
        self._shell.sidebar.mark_task(task.run_id if task and page is self.work else "")
        page.refresh()
        return page

    def choose(self, name: str) -> None:
        """Choosing Work from a task leads back to the composer."""
        if name == "work" and (self._current is self.work or self.work.task is None):
            self.new_task()
        else:
            self.show(name)

    def show_setup(self, at_embedder: bool = False) -> None:
        cast("SetupPage", self.show("setup")).begin(at_embedder)

    def show_models(self) -> None:
        cast("SettingsPage", self.show("settings")).show_tab("models")

    def show_memory(self, entry_id: str) -> None:
        cast("MemoryPage", self.show("memory")).reveal(entry_id)

    def new_task(self) -> None:
        self.show("work")
        self.work.new_task()

    def open_task(self, run_id: str) -> None:
        """A queued task has no run yet, and waits on the start page."""
        self.show("work")
        if run_id:
            self.work.open_task(run_id)
        else:
            self.work.new_task()

    def _get_ready(self) -> None:
        """While the first goal is being typed, import what its task will need. Views are imported
        on this thread, since PySide makes its types on first use."""
        if not self._bridge.idle:
            QTimer.singleShot(_READYING_MILLISECONDS, self, self._get_ready)
            return
        import_module("thrice_desktop.work.task.assembly")
        self._bridge.call(self, _import_for_a_task)

    def _build(self, name: str) -> Page:
        """Each is imported only now, so that the Work page comes sooner."""
        if name == "memory":
            from thrice_desktop.memory.page import MemoryPage

            return MemoryPage(self._thrice, self._bridge, self._edits)
        if name == "library":
            from thrice_desktop.library.page import LibraryPage

            return LibraryPage(self._thrice, self._bridge)
        if name == "progress":
            from thrice_desktop.progress.page import ProgressPage

            progress = ProgressPage(self._thrice, self._bridge, self._edits)
            progress.memory_wanted.connect(self.show_memory)
            return progress
        if name == "settings":
            from thrice_desktop.settings.page import SettingsPage

            settings = SettingsPage(self._thrice, self._bridge)
            settings.model_changed.connect(self.health.examine)
            settings.model_wanted.connect(self.show_setup)
            settings.embedder_wanted.connect(partial(self.show_setup, at_embedder=True))
            settings.language_chosen.connect(self.language_chosen)
            settings.restore_wanted.connect(self.restore_wanted)
            return settings
        from thrice_desktop.setup.page import SetupPage

        setup = SetupPage(self._thrice, self._bridge)
        setup.changed.connect(self.health.examine)
        setup.closed.connect(self._leave_setup)
        setup.host_wanted.connect(self.show_models)
        setup.example.examples.chosen.connect(self._leave_setup)
        setup.example.examples.chosen.connect(self.projects.open_example)
        return setup

    def _reopen(self, run_id: str, runs: list[RunSummary]) -> None:
        unfinished = [run.id for run in runs if awaits_decision(run) or run.status == "stopped"]
        if run_id in (*unfinished, *self.stored.state.replies) and self._current is self.work:
            self.open_task(run_id)

    def _leave_setup(self) -> None:
        self.stored.update(welcomed=True)
        self.new_task()

    def _project_switched(self) -> None:
        self._current.project = self.projects.current
        self._current.refresh()

    def _show_reflection(self) -> None:
        if self._passes:
            self._passes.clear()
            if self._current is self._built.get("progress"):
                self._current.refresh()

    def _task_shown(self, run_id: str) -> None:
        self._shell.sidebar.mark_task(run_id if self._current is self.work else "")
        self.stored.update(open_task=run_id or None)
        if task := self.work.task:
            self.projects.follow(task.folder)

    def _show_error(self, error: ThriceError) -> None:
        self._shell.banner.show_error(error, way_to_setup(error.exit_code, self.show_setup))


def _import_for_a_task() -> None:
    import_module("thrice.agent.runs.executor")
    import_renderers()
