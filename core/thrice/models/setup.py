"""From a bare computer to a working model. Every method blocks."""

import itertools
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable, ThriceError
from thrice.files import expanded
from thrice.models.bundles.manifest import is_bundle
from thrice.models.bundles.unpacking import install_bundle
from thrice.models.client import ServedModel
from thrice.models.embedder import download_embedder, open_embedder
from thrice.models.fit import recommending
from thrice.models.fit.hardware import Fit, Hardware, detect_hardware
from thrice.models.fit.recommending import Recommendation
from thrice.models.profiles.driving import Drive, Speed, drive, measure_speed
from thrice.models.serving.inventory import InstalledModel, Inventory, Placement, short_name
from thrice.models.serving.model_server import ModelServer, OllamaMissing, check_host
from thrice.models.serving.transport import Refused
from thrice.models.sources import installing, pulling
from thrice.models.sources import weights as importing
from thrice.models.sources.installing import Route
from thrice.models.sources.mirrors import mirror_address
from thrice.models.sources.pulling import LibraryUnreachable
from thrice.progress import OnProgress
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal

__all__ = [
    "FALLBACK_NAME",
    "FALLBACK_REPOSITORY",
    "Drive",
    "Fit",
    "Hardware",
    "InstalledModel",
    "LibraryUnreachable",
    "Placement",
    "Recommendation",
    "Route",
    "Setup",
    "SetupState",
    "Speed",
]

FALLBACK_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FALLBACK_NAME = "smollm2-1.7b"
MEASURING_SECONDS = 10.0  # a model that crawls is timed on its first few tokens
SMALLEST_CONTEXT = 1024


@dataclass(frozen=True)
class SetupState:
    ollama: str | None = None  # its version, if it answers
    url: str | None = None
    needs_install: bool = False
    models: tuple[InstalledModel, ...] = ()
    model: str | None = None  # the one that a run would use
    embedder: str | None = None  # None until it is downloaded; recall then goes by keyword
    problem: ThriceError | None = None  # why it is not ready

    @property
    def ready(self) -> bool:
        return self.model is not None


class Setup:
    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._inventory = Inventory(server)

    def state(self, model: str | None = None, embedder: str | None = None) -> SetupState:
        """Starts Ollama if it is installed. What is missing is reported, not raised."""
        state = SetupState(embedder=self._embedder(embedder))
        try:
            state = replace(state, url=self._server.url(), ollama=self._server.version())
            state = replace(state, models=tuple(self.models()))
            return replace(state, model=self._inventory.for_chat(model, None).name)
        except ModelUnavailable as error:
            return replace(state, problem=error)
        except ThriceError as error:
            missing = isinstance(error, OllamaMissing)
            return SetupState(needs_install=missing, embedder=state.embedder, problem=error)

    def hardware(self) -> Hardware:
        return detect_hardware()

    def install_routes(self) -> list[Route]:
        return installing.install_routes(self.hardware())

    def install_route(self) -> Route | None:
        """The one that `install_ollama` takes by default."""
        return next(iter(self.install_routes()), None)

    def install_ollama(
        self, on_progress: OnProgress, stop: StopSignal, route: Route | None = None
    ) -> None:
        route = route or self.install_route()
        if route is None:
            raise OllamaUnavailable("Thrice cannot install Ollama here.", installing.BY_HAND)
        Machine.update(ollama=installing.install(route, on_progress, stop))
        self._server.url(stop)

    def cloud_is_off(self) -> bool | None:
        """Whether the server's own cloud features are off; None if it does not say."""
        with suppress(Refused, KeyError):
            return bool(self._server.look_up("/api/status")["cloud"]["disabled"])
        return None

    def models(self) -> list[InstalledModel]:
        return self._inventory.all()

    def has(self, name: str) -> bool:
        return self._inventory.has(name)

    def fit(self, name: str, context_tokens: int | None = None) -> Fit | None:
        """For an installed model, without loading it. None if the server is on another computer."""
        return self._inventory.fit(self._inventory.get(name), context_tokens)

    def window(self, name: str, context_tokens: int | None = None) -> int:
        """The context size that a run gets with this model and this setting."""
        return self._inventory.window(self._inventory.get(name), context_tokens)

    def context_that_fits(self, name: str, at_most: int | None) -> int | None:
        """`at_most`, halved until the model fits. None if even the smallest window does not."""
        model, context = self._inventory.get(name), at_most or self.window(name)
        while (fit := self._inventory.fit(model, context)) and not fit.fits:
            if context <= SMALLEST_CONTEXT:
                return None
            context = max(SMALLEST_CONTEXT, model.window(context) // 2)
        return context

    def use_host(self, host: str | None, stop: StopSignal | None = None) -> str | None:
        """Send every data folder's text to an Ollama on another computer. None comes back here."""
        url = None if host is None else check_host(host, stop or StopSignal())
        Machine.update(host=url)
        self._server.look_again()
        with suppress(OllamaUnavailable):
            if (default := Machine.current().model) and not self.has(default):
                Machine.update(model=None)  # so the best one there is taken
        return url

    def use_mirrors(self, library: str | None = None, hub: str | None = None) -> None:
        """Mirrors of Ollama's library and of Hugging Face. None keeps one, and "" drops it."""
        chosen = {}
        if library is not None:
            chosen["library_mirror"] = mirror_address(library, may_have_path=False)
        if hub is not None:
            chosen["hub_mirror"] = mirror_address(hub, may_have_path=True)
        Machine.update(**chosen)

    def recommendations(self) -> list[Recommendation]:
        return recommending.recommendations(self.hardware())

    def recommend(self) -> Recommendation:
        return recommending.recommend(self.hardware())

    def pull(self, name: str, on_progress: OnProgress, stop: StopSignal) -> str:
        """Raises `LibraryUnreachable` where `install_fallback` may still work."""
        pulling.pull(self._server, name.strip(), on_progress, stop)
        return self._inventory.get(name).name

    def install_fallback(self, on_progress: OnProgress, stop: StopSignal) -> str:
        return self.import_model(FALLBACK_REPOSITORY, on_progress, stop)

    def import_model(
        self, source: str, on_progress: OnProgress, stop: StopSignal, name: str | None = None
    ) -> str:
        """Never replaces a model. A repository that was imported before is not fetched again."""
        if is_bundle(source):
            if name is not None:
                raise InputError("A bundle's model has its own name.", "Leave the name out.")
            return install_bundle(self._server, expanded(source), on_progress, stop)
        is_repository = importing.is_repository(source)
        files = [] if is_repository else importing.local_files(source)
        if name is not None:
            self._require_free(name)
        elif is_repository:
            name = self._name_of_repository(source)
            if self.has(name):
                return name
        else:
            name = next(n for n in _numbered(importing.name_for(source)) if not self.has(n))
        downloads = machine_folder() / "downloads" / source.replace("/", "--")
        if is_repository:
            files = importing.fetch_repository(source, downloads, on_progress, stop)
        importing.create_model(self._server, name, files, on_progress, stop)
        model = self._inventory.get(name)
        if model.wants_template and not self._server.is_at_least(0, 30):
            importing.add_chat_template(self._server, name, files, stop)
        if is_repository:
            importing.Origins.note(model.name, source)
            shutil.rmtree(downloads, ignore_errors=True)
        return model.name

    def choose(self, name: str) -> str:
        """Make an installed model the default of every data folder."""
        name = self._inventory.for_chat(name, None).name
        Machine.update(model=name)
        return name

    def remove(self, name: str) -> None:
        name = self._inventory.get(name).name
        body = {"model": name}
        self._server.stream("DELETE", "/api/delete", lambda _: None, StopSignal(), json=body)
        if short_name(Machine.current().model or "") == name:
            Machine.update(model=None)

    def fetch_embedder(self, on_progress: OnProgress, stop: StopSignal) -> str:
        return download_embedder(None, on_progress, stop)

    def measure(self, name: str | None, context_tokens: int | None, stop: StopSignal) -> Speed:
        """Loads the model as a run would, so that the next run finds it ready."""
        model = ServedModel(self._server, name, context_tokens)
        return measure_speed(model, MEASURING_SECONDS, stop)

    def test_drive(
        self,
        name: str | None,
        context_tokens: int | None,
        on_progress: OnProgress,
        stop: StopSignal,
    ) -> Drive:
        """Two short calls: one is timed, and one asks for a reply to a schema."""
        model = ServedModel(self._server, name, context_tokens)
        return drive(model, MEASURING_SECONDS, on_progress, stop)

    def _embedder(self, name: str | None) -> str | None:
        with suppress(ThriceError):
            if embedder := open_embedder(name, self._server):
                embedder.identity()
                return embedder.name
        return None

    def _require_free(self, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]*(:\w[\w.-]*)?", name, re.ASCII):
            raise InputError(f"{name!r} cannot name a model.", "Use letters, digits and . _ -")
        self._server.local_name(name)
        if self.has(name):
            raise InputError(f"A model {name} is installed already.", "Choose another name.")

    def _name_of_repository(self, repository: str) -> str:
        """A model of unknown origin that has the name counts as this repository's."""
        is_fallback = repository == FALLBACK_REPOSITORY
        origins = importing.Origins.current().repositories
        return next(
            name
            for name in _numbered(FALLBACK_NAME if is_fallback else importing.name_for(repository))
            if origins.get(name, repository).lower() == repository.lower() or not self.has(name)
        )


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))
