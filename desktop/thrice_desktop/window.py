"""The main window: the frame at once, then its pages and its keys."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut

from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.first_look import FirstLook, first_look
from thrice_desktop.frame.first_screens import Failure, TypeAhead, Welcome
from thrice_desktop.frame.shell import Shell
from thrice_desktop.page import Page
from thrice_desktop.widgets import Action, confirm, pick_file

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice_desktop.frame.pages import Pages


class MainWindow(Shell):
    """Closing it stops its work. Whoever opened `thrice` closes that afterwards.

    Given only a `look`, it is a frame that waits for `open`.
    """

    retry_wanted = Signal()
    language_changed = Signal(str)  # the page on which it was chosen
    restore_wanted = Signal(object)  # a backup's path

    def __init__(self, thrice: "Thrice | None" = None, *, look: FirstLook | None = None) -> None:
        if look is None:
            assert thrice is not None
            look = first_look(thrice.home)
            look = look._replace(is_first_run=look.is_first_run and not thrice.model.name)
        super().__init__(look.geometry)
        self.bridge = Bridge(self)
        self._pages: Pages | None = None
        self._wish: Action | None = None
        self._may_ask, self._typed = True, ""
        self._home, self._is_first_run = look.home, look.is_first_run
        self._type_ahead = TypeAhead(look.folder)
        self._welcome = Welcome(look.language, partial(self._when_open, self.show_setup))
        for opening in (self._type_ahead, self._welcome):
            self.stack.addWidget(opening)  # so that the one which is not shown goes with the window
        self.sidebar.show_project(look.folder, ())
        self.sidebar.show_page("work")
        self._show_opening()
        self._connect()
        self._bind_keys()
        if thrice:
            self.open(thrice)

    @property
    def pages(self) -> "Pages":
        assert self._pages is not None
        return self._pages

    @property
    def page(self) -> Page:
        """The page in view. Behind the welcome, that is Work."""
        page = self.stack.currentWidget()
        return page if isinstance(page, Page) else self.work

    def list_files(self, then: Action) -> None:
        self._type_ahead.list_files(self.bridge, then)

    def open(self, thrice: "Thrice") -> None:
        from thrice_desktop.frame.pages import Pages

        self.thrice = thrice
        self._pages = pages = Pages(self, thrice, self.bridge)
        self.work, self.projects = pages.work, pages.projects
        pages.language_chosen.connect(partial(self._change_language, "settings"))
        pages.restore_wanted.connect(self.restore_wanted)
        self.status.show()
        if contents := self._type_ahead.contents:
            self.work.start.contents.show_glance(*contents.seen)
        self._typed = self._type_ahead.take()
        pages.restore(self._typed)
        if files := self._type_ahead.files:
            self.work.start.composer.attach(files)
        if self._is_first_run:
            self._show_opening()
        wish, self._wish = self._wish, None
        if wish:
            wish()

    def show_failure(self, error: ThriceError) -> None:
        def retry() -> None:
            self._show_opening()
            self.retry_wanted.emit()

        def restore() -> None:
            pick_file(self, self.tr("Restore a backup"), self.restore_wanted.emit)

        actions = {self.tr("Try again"): retry, self.tr("Restore a backup…"): restore}
        self.present(Failure(error, self._home, dict(actions)), with_sidebar=False)
        self.status.hide()

    def show_page(self, name: str) -> Page:
        """`name` is "work", "memory", "library", "progress", "settings" or "setup"."""
        return self.pages.show(name)

    def show_setup(self, at_embedder: bool = False) -> None:
        self.pages.show_setup(at_embedder)

    def show_help(self) -> None:
        from thrice_desktop.frame.help import HelpDialog

        HelpDialog(self, str(self._home)).open()

    def new_task(self) -> None:
        self.pages.new_task()

    def open_task(self, run_id: str) -> None:
        self.pages.open_task(run_id)

    def wind_up(self) -> None:
        """Stop all work, and save what the window remembers."""
        pages, self._pages = self._pages, None
        self.bridge.close()
        if pages:
            pages.stored.update(geometry=self.saveGeometry().toBase64().toStdString())
            pages.close()
        elif typed := self._type_ahead.take():
            from thrice_desktop.state import StateFile

            stored = StateFile(self._home, self.bridge)
            stored.add_typing(typed)
            stored.close()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._pages:
            self._pages.catch_up()

    def close(self) -> bool:
        """Without the question that the user's own closing may get."""
        self._may_ask = False
        return super().close()

    def closeEvent(self, event: QCloseEvent) -> None:
        """A running task is not asked about, since the next start offers to resume it."""
        if self._may_ask and (under_way := self.bridge.under_way):
            event.ignore()
            self.come_forward()
            question, verb = self.tr("Stop this work and close?"), self.tr("Stop and close")
            confirm(self, question, "\n".join(under_way), verb, self.close)
            return
        self.hide()  # which also ends the editing of a field, and so stores it
        self.wind_up()
        super().closeEvent(event)

    def _show_opening(self) -> None:
        if self._is_first_run:
            self.present(self._welcome, with_sidebar=False)
        else:
            self.present(self._type_ahead)

    def _when_open(self, action: Action) -> None:
        """What is asked for while the core opens is done then."""
        if self._pages:
            action()
        else:
            self._wish = action

    def _send_typed(self) -> None:
        """Not if it was joined to unsent text from last time, which the user has not seen."""
        composer = self.work.start.composer
        if composer.draft().goals == (self._typed,):
            composer.send()

    def _connect(self) -> None:
        self.sidebar.page_chosen.connect(self._choose_page)
        self.sidebar.task_chosen.connect(self.open_task)
        self.sidebar.new_task_wanted.connect(partial(self._when_open, self.new_task))
        self.sidebar.folder_wanted.connect(self._choose_folder)
        self.sidebar.help_wanted.connect(self.show_help)
        self._type_ahead.goal.sent.connect(partial(self._when_open, self._send_typed))
        self.status.host_wanted.connect(lambda: self.pages.show_models())
        self._welcome.language_chosen.connect(
            lambda code: self._when_open(partial(self._change_language, "welcome", code))
        )

    def _bind_keys(self) -> None:
        keys: dict[str, Action] = {
            "Ctrl+N": self.new_task,
            "Ctrl+O": self._choose_folder,
            "Ctrl+F": self._find,
            "Ctrl+.": lambda: self.work.stop(),
            "Ctrl+Shift+Return": self._apply,
            "Ctrl+Shift+Enter": self._apply,
            "F1": self.show_help,
            "Ctrl+,": partial(self._choose_page, "settings"),
        }
        for number, name in enumerate(self.sidebar.pages, 1):
            keys[f"Ctrl+{number}"] = partial(self._choose_page, name)
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._when_open, action))

    def _choose_page(self, name: str) -> None:
        self.sidebar.show_page(name)
        self._when_open(lambda: self.pages.choose(name))

    def _choose_folder(self) -> None:
        self._when_open(lambda: self.projects.choose_folder())

    def _change_language(self, page: str, language: str) -> None:
        def stored(_: object) -> None:
            if self.work.busy or self.bridge.under_way:
                self.banner.say(
                    self.tr("The language will change when you next open Thrice."),
                    self.tr("To change it now would stop the work that is under way."),
                )
            else:
                self.language_changed.emit(page)

        self.bridge.call(self, partial(self.thrice.configure, language=language), stored)

    def _find(self) -> None:
        if self.page.has_search:
            self.page.focus_search()
        else:
            self.sidebar.focus_search()

    def _apply(self) -> None:
        if self.page is self.work and self.work.task:
            self.work.task.apply()
