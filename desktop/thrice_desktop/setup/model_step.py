"""Choosing, downloading or importing the language model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.models.bundles.manifest import SUFFIX, is_bundle
from thrice.models.setup import FALLBACK_REPOSITORY, Fit, Hardware, LibraryUnreachable, SetupState
from thrice.progress import OnProgress
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.setup.mirror_fields import MirrorFields
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.setup.step import Step
from thrice_desktop.setup.wording import fit_in_words, hardware_in_words, note_in_words
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Badge,
    Button,
    Disclosure,
    ElidedLabel,
    Field,
    Label,
    Panel,
    Tile,
    clear,
    column,
    pick_file,
    pick_folder,
    reveal,
    row,
    size_in_words,
    translate,
)

Obtain = Callable[[OnProgress, StopSignal], str]


@dataclass(frozen=True)
class Offer:
    name: str
    size: int
    note: str
    fit: Fit | None
    installed: bool = False
    recommended: bool = False


def _find_offers(thrice: Thrice, state: SetupState) -> tuple[Hardware, list[Offer]]:
    setup = thrice.setup
    best = setup.recommend().name if state.ollama else None  # only Ollama downloads models
    offers = [
        Offer(
            each.name, each.size, each.quantization, setup.fit(each.name), True, each.name == best
        )
        for each in sorted(state.models, key=lambda model: model.name != state.model)
        if each.can_chat
    ]
    offers += [
        Offer(each.name, each.size, each.note, each.fit, False, each.name == best)
        for each in setup.recommendations()
        if best and each.name not in {offer.name for offer in offers}
    ]
    return setup.hardware(), offers


class ModelStep(Step):
    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(
            thrice,
            bridge,
            translate("ModelStep", "Choose a model"),
            translate(
                "ModelStep",
                "A larger model is more capable, and slower. You can change it at any time.",
            ),
        )
        self._chosen: Offer | None = None
        self._state = SetupState()
        self._group = QButtonGroup(self)
        self._hardware = Label(role="small", wrap=True)
        self._first, self._others = column(), column()
        self.go = Button(self.tr("Download"), self._take_chosen, kind="primary")
        self.library_name = Field(self.tr("A name in Ollama's library"))
        self.source = Field(
            self.tr("An offline bundle, a GGUF file, a folder, or a Hugging Face repository")
        )
        self._mirrors = MirrorFields(thrice, bridge, self.banner)
        mirrors = Panel(column(self._mirrors, margins=(30, 4, 0, 8)))
        self._mirror_line = Disclosure(self.tr("From a mirror"), lambda: mirrors, icon="server")
        more, own = self._more_models(), self._own_model()
        self._sources = Panel(
            column(
                Disclosure(self.tr("Other models"), lambda: more, icon="box"),
                self._mirror_line,
                Disclosure(self.tr("From a file or Hugging Face"), lambda: own, icon="upload"),
                spacing=2,
            )
        )
        for part in (
            self._hardware,
            Panel(self._first),
            Panel(row(self.go, STRETCH)),
            self._sources,
        ):
            self.body.addWidget(part)
        self.go.setEnabled(False)

    def offer(self, state: SetupState) -> None:
        self._state = state
        self._sources.setVisible(state.ollama is not None)
        work = partial(_find_offers, self.thrice, state)
        self.bridge.call(self, work, self._list, self.banner.show_error, latest="offers")
        self._mirrors.refresh()

    def explain(self, error: ThriceError, again: Action) -> None:
        if not isinstance(error, LibraryUnreachable):
            super().explain(error, again)
            return
        detail = self.tr("Thrice can fetch a small model, {0}, from Hugging Face instead.")
        actions = {
            self.tr("Use the small model"): self._fall_back,
            self.tr("Choose a mirror"): self._show_mirrors,
            self.tr("Try again"): again,
        }
        detail = f"{detail.format(FALLBACK_REPOSITORY)}\n{in_words(error.cause)}"
        self.banner.say(
            self.tr("That model cannot be downloaded from here"), detail, "warn", actions
        )

    def _show_mirrors(self) -> None:
        self._mirror_line.set_open(True)
        self._mirrors.library.setFocus()
        reveal(self._mirrors)

    def _more_models(self) -> QWidget:
        by_name = row((self.library_name, 1), Button(self.tr("Download by name"), self._pull_named))
        self.library_name.returnPressed.connect(self._pull_named)
        return Panel(column(self._others, by_name, margins=(0, 0, 0, 8)))

    def _own_model(self) -> QWidget:
        self.source.returnPressed.connect(self._import)
        file = Button(self.tr("Choose a file"), self._pick_file, icon="file", kind="icon")
        folder = Button(self.tr("Choose a folder"), self._pick_folder, icon="folder", kind="icon")
        return Panel(row((self.source, 1), file, folder, Button(self.tr("Import"), self._import)))

    def _list(self, found: tuple[Hardware, list[Offer]]) -> None:
        hardware, offers = found
        if self._state.ollama:
            self._hardware.setText(hardware_in_words(hardware))
        else:
            words = self.tr("Thrice uses {0} at {1}. Download and load models in that program.")
            self._hardware.setText(words.format(self._state.server, self._state.url))
        clear(self._first)
        clear(self._others)
        tiles = []
        for offer in offers:
            tile = self._tile(offer)
            if offer.installed or offer.recommended:
                tiles.append(tile)
                self._first.addWidget(tile)
            else:
                self._others.addWidget(tile)
        if tiles:
            tiles[0].click()
        else:
            self._chosen = None
            self.go.set(self.tr("Look again"), "refresh-cw")
            self.go.setEnabled(True)

    def _tile(self, offer: Offer) -> Tile:
        size = size_in_words(offer.size) if offer.size else ""
        top = row(ElidedLabel(offer.name, "heading"), Label(size, "muted"), STRETCH)
        if offer.recommended:
            top.addWidget(Badge("star", self.tr("Recommended"), "accent"))
        if offer.installed:
            top.addWidget(Badge("check", self.tr("Installed"), "good"))
        if offer.fit and not offer.fit.fits:
            top.addWidget(Badge("triangle-alert", self.tr("Too large"), "warn"))
        fit = fit_in_words(offer.fit) if offer.fit else ""
        about = " · ".join(filter(None, [fit, note_in_words(offer.note)]))
        face = column(top, spacing=4, margins=12)
        if about:
            face.addWidget(Label(about, "small", wrap=True))
        tile = Tile(offer.name, face, partial(self._choose, offer))
        tile.setCheckable(True)
        self._group.addButton(tile)
        return tile

    def _choose(self, offer: Offer) -> None:
        self._chosen = offer
        self.go.setEnabled(True)
        if not (offer.installed or offer.recommended):
            reveal(self.go)
        if offer.installed:
            self.go.set(self.tr("Use {0}").format(offer.name), "check")
        else:
            self.go.set(self.tr("Download {0}").format(offer.name), "download")

    def _take_chosen(self) -> None:
        if self._chosen is None:
            self.bridge.call(self, partial(current_state, self.thrice), self.offer)
            return
        name = self._chosen.name
        if self._chosen.installed:
            self._adopt(name, lambda _report, _stop: name)
        else:
            self._adopt(name, partial(self.thrice.setup.pull, name))

    def _pull_named(self) -> None:
        if name := self.library_name.text().strip():
            self._adopt(name, partial(self.thrice.setup.pull, name))
        else:
            self.library_name.setFocus()

    def _import(self) -> None:
        if source := self.source.text().strip():
            self._adopt(source, partial(self.thrice.setup.import_model, source))
        else:
            self.source.setFocus()

    def _fall_back(self) -> None:
        self._adopt(FALLBACK_REPOSITORY, self.thrice.setup.install_fallback)

    def _adopt(self, name: str, obtain: Obtain) -> None:
        thrice = self.thrice

        def work(report: OnProgress, stop: StopSignal) -> None:
            thrice.use_model(thrice.setup.choose(obtain(report, stop)))
            if is_bundle(name):
                thrice.fetch_embedder(report, stop)  # it came along, so nothing is downloaded

        self.perform(self.tr("Getting {0}").format(name), work)

    def _pick_file(self) -> None:
        kinds = self.tr("Offline bundles and GGUF models ({0})").format(f"*{SUFFIX} *.gguf")
        title = self.tr("Choose a model file")
        pick_file(self, title, lambda path: self.source.setText(str(path)), kinds)

    def _pick_folder(self) -> None:
        title = self.tr("Choose a model's folder")
        pick_folder(self, title, lambda path: self.source.setText(str(path)))
