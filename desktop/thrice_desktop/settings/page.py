"""The choices that matter, in tabs, each with a plain sentence."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.page import Page
from thrice_desktop.settings.data_tab import DataTab
from thrice_desktop.settings.general_tab import GeneralTab
from thrice_desktop.settings.learning_tab import LearningTab
from thrice_desktop.settings.models_tab import ModelsTab
from thrice_desktop.settings.privacy_tab import PrivacyTab
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.settings.tools_tab import ToolsTab
from thrice_desktop.widgets import Banner, Label, Scrolled, centred, column, literal
from thrice_desktop.wording import way_to_setup

WIDTH = 820


class SettingsPage(Page):
    model_changed = Signal()
    model_wanted = Signal()
    embedder_wanted = Signal()
    language_chosen = Signal(str)
    restore_wanted = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self.banner = Banner()
        self._editor = Editor(self, thrice, bridge, self.banner)
        self._built: dict[str, tuple[Tab, Scrolled]] = {}
        self._titles = {
            "general": self.tr("General"),
            "models": self.tr("Models"),
            "learning": self.tr("Learning"),
            "tools": self.tr("Tools"),
            "privacy": self.tr("Privacy"),
            "data": self.tr("Your data"),
        }
        self.tabs, self._stack = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self.tabs.setAccessibleName(self.tr("Kinds of settings"))
        for title in self._titles.values():
            self.tabs.addTab(literal(title))
        parts = (Label(self.tr("Settings"), "title"), self.tabs, self.banner, self._editor.working)
        top = centred(column(*parts, margins=(24, 18, 24, 8)), WIDTH)
        self.setLayout(column(top, (self._stack, 1), spacing=0))
        self.tabs.currentChanged.connect(self._switch)
        self._editor.refused.connect(self._show_error)
        self._editor.saved.connect(self.model_changed)  # the context size decides what fits

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex(list(self._titles).index(name))

    def refresh(self) -> None:
        name = list(self._titles)[self.tabs.currentIndex()]
        if name not in self._built:
            tab = self._build(name)
            self._built[name] = tab, Scrolled(column(tab, margins=(24, 0, 24, 16)), WIDTH)
            self._stack.addWidget(self._built[name][1])
        tab, scrolled = self._built[name]
        self._stack.setCurrentWidget(scrolled)
        self._editor.show_settings()
        tab.refresh()

    def _switch(self) -> None:
        self.banner.hide()
        self.refresh()

    def _build(self, name: str) -> Tab:
        if name == "general":
            general = GeneralTab(self._editor)
            general.language_chosen.connect(self.language_chosen)
            return general
        if name == "models":
            models = ModelsTab(self._editor)
            models.changed.connect(self.model_changed)
            models.model_wanted.connect(self.model_wanted)
            return models
        if name == "learning":
            learning = LearningTab(self._editor)
            learning.embedder_wanted.connect(self.embedder_wanted)
            return learning
        if name == "data":
            data = DataTab(self._editor)
            data.restore_wanted.connect(self.restore_wanted)
            return data
        return ToolsTab(self._editor) if name == "tools" else PrivacyTab(self._editor)

    def _show_error(self, error: ThriceError) -> None:
        self.banner.show_error(error, way_to_setup(error.exit_code, self.model_wanted.emit))
