"""The installed models, where they run, and where new ones come from."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from thrice.app import Thrice
from thrice.models.bundles.manifest import SUFFIX
from thrice.models.bundles.packing import make_bundle
from thrice.models.setup import Drive, Fit, InstalledModel, SetupState
from thrice_desktop.languages import in_words
from thrice_desktop.settings.host import HostCard
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.setup.mirror_fields import MirrorFields
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.setup.wording import fit_in_words
from thrice_desktop.theme import icon
from thrice_desktop.widgets import Badge, Button, Card, confirm, line, pick_file, size_in_words


class Shelf(NamedTuple):
    state: SetupState
    fits: dict[str, Fit | None]


def _read_shelf(thrice: Thrice) -> Shelf:
    state, context = current_state(thrice), thrice.settings.context_tokens
    return Shelf(state, {each.name: thrice.setup.fit(each.name, context) for each in state.models})


class ModelsTab(Tab):
    changed = Signal()
    model_wanted = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._get = Button(self.tr("Download or import…"), self.model_wanted.emit, icon="download")
        self._installed = Card(
            self.tr("Installed models"), empty=self.tr("Looking for models…"), actions=(self._get,)
        )
        self._host, self._mirrors = (
            HostCard(self),
            MirrorFields(self.thrice, editor.bridge, self.banner),
        )
        self._host.changed.connect(self._changed)
        self.lay_out(self._installed, self._host, Card(self.tr("Mirrors"), self._mirrors))

    def refresh(self) -> None:
        self.call(partial(_read_shelf, self.thrice), self._show, "shelf")
        self._host.refresh()
        self._mirrors.refresh()

    def _changed(self, _: object = None) -> None:
        self.refresh()
        self.changed.emit()

    def _show(self, shelf: Shelf) -> None:
        state = shelf.state
        self._get.setVisible(bool(state.ollama or not state.server))
        lines = [self._line(model, shelf) for model in state.models]
        if state.problem and not lines:
            title = self.tr("No model") if state.server else self.tr("Ollama is not running")
            lines = [
                line(
                    title,
                    in_words(state.problem.cause),
                    Button(self.tr("Look again"), self._changed),
                )
            ]
        self._installed.fill(*lines)

    def _line(self, model: InstalledModel, shelf: Shelf) -> QWidget:
        name, fit = model.name, shelf.fits[model.name]
        facts = [size_in_words(model.size) if model.size else "", model.quantization]
        controls: list[QWidget] = []
        if not model.can_chat:
            facts.append(self.tr("Not a language model"))
        elif fit:
            facts.append(fit_in_words(fit))
            if not fit.fits:
                controls.append(Badge("triangle-alert", self.tr("Too large"), "warn"))
        if name == shelf.state.model:
            controls.append(Badge("check", self.tr("In use"), "good"))
        elif model.can_chat:
            controls.append(Button(self.tr("Use"), partial(self._use, name)))
            controls[-1].setAccessibleName(self.tr("Use {0}").format(name))
        if model.can_chat:
            controls.append(Button(self.tr("Test drive"), partial(self._drive, name), icon="gauge"))
            controls[-1].setAccessibleName(self.tr("Test drive {0}").format(name))
        if shelf.state.ollama:
            controls.append(self._more(model))
        return line(name, " · ".join(filter(None, facts)), *controls)

    def _more(self, model: InstalledModel) -> Button:
        more = Button(self.tr("More for {0}").format(model.name), icon="ellipsis", kind="icon")
        menu = QMenu(more)
        if model.can_chat:
            words = self.tr("Save for an offline computer…")
            menu.addAction(icon("package"), words, partial(self._pick_bundle, model.name))
        menu.addAction(icon("trash-2"), self.tr("Remove…"), partial(self._ask_to_remove, model))
        more.setMenu(menu)
        return more

    def _use(self, name: str) -> None:
        thrice = self.thrice
        self.banner.hide()
        self.call(lambda: thrice.use_model(thrice.setup.choose(name)), self._changed)

    def _drive(self, name: str) -> None:
        work = partial(self.thrice.setup.test_drive, name, self.thrice.settings.context_tokens)
        self.working.start(self.tr("Test driving {0}").format(name), work, self._driven)

    def _driven(self, drive: Drive) -> None:
        speed = drive.speed
        title = self.tr("{0} writes {1} tokens a second.").format(
            speed.model, f"{speed.tokens_per_second:.1f}"
        )
        if drive.answers_rightly:
            verdict = self.tr("It follows a schema: it fills in forms as Thrice needs it to.")
        elif drive.follows_schema:
            verdict = self.tr("It follows a schema, but got an easy question wrong.")
        else:
            verdict = self.tr("It does not follow a schema, so it will get forms wrong more often.")
        if drive.profile.takes_steps:
            verdict += " " + self.tr("It can work through several steps with tools.")
        elif drive.profile.calls_tools:
            verdict += " " + self.tr("It can call a tool, but loses its way over several steps.")
        self.banner.say(title, verdict, "good" if drive.answers_rightly else "warn", icon="gauge")
        self.changed.emit()

    def _ask_to_remove(self, model: InstalledModel) -> None:
        thrice = self.thrice

        def remove() -> None:
            thrice.setup.remove(model.name)
            if thrice.model.name == model.name:
                thrice.use_model(None)

        detail = self.tr("It is deleted from Ollama, for other programs too. That frees up to {0}.")
        confirm(
            self,
            self.tr("Remove {0}?").format(model.name),
            detail.format(size_in_words(model.size)),
            self.tr("Remove"),
            partial(self.call, remove, self._changed),
        )

    def _pick_bundle(self, name: str) -> None:
        title = self.tr("Save for an offline computer")
        pick_file(self, title, partial(self._bundle, name), save_as=f"model{SUFFIX}")

    def _bundle(self, name: str, file: Path) -> None:
        def done(made: Path) -> None:
            how = self.tr("On the other computer, choose it in set-up under “From a file”.")
            self.banner.say(self.tr("Saved {0}").format(made), how, "good")

        work = partial(make_bundle, self.thrice.server, file, name)
        self.working.start(self.tr("Packing {0}").format(name), work, done)
