"""From a bare computer to a working model. Every method blocks."""

from contextlib import suppress
from dataclasses import dataclass, replace

from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable, ThriceError
from thrice.files import expanded
from thrice.messages import msg
from thrice.models.base import Profile
from thrice.models.bundles.manifest import is_bundle
from thrice.models.bundles.unpacking import install_bundle
from thrice.models.client import ServedModel
from thrice.models.embedder import download_embedder, open_embedder
from thrice.models.fit import recommending
from thrice.models.fit.hardware import Fit, Hardware
from thrice.models.fit.recommending import Recommendation
from thrice.models.profiles.driven import stored_profile
from thrice.models.profiles.driving import Drive, Speed, drive, measure_speed
from thrice.models.serving.discovery import LocalServer, identify, local_servers
from thrice.models.serving.endpoint import OTHER, typed_url
from thrice.models.serving.installed import InstalledModel, Placement, short_name
from thrice.models.serving.inventory import Inventory
from thrice.models.serving.model_server import ModelServer, OllamaMissing
from thrice.models.serving.transport import Refused
from thrice.models.sources import installing, pulling
from thrice.models.sources.installing import Route
from thrice.models.sources.mirrors import mirror_address
from thrice.models.sources.model_import import FALLBACK_NAME, FALLBACK_REPOSITORY, Importer
from thrice.models.sources.pulling import LibraryUnreachable
from thrice.progress import OnProgress
from thrice.settings import Machine
from thrice.stopping import StopSignal

__all__ = [
    "FALLBACK_NAME",
    "FALLBACK_REPOSITORY",
    "Drive",
    "Fit",
    "Hardware",
    "InstalledModel",
    "LibraryUnreachable",
    "LocalServer",
    "Placement",
    "Recommendation",
    "Route",
    "Setup",
    "SetupState",
    "Speed",
]

SMALLEST_CONTEXT = 1024


@dataclass(frozen=True)
class SetupState:
    server: str | None = None  # the program that answers, such as "LM Studio"
    ollama: str | None = None  # its version, if that is Ollama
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
            found = self._server.endpoint()
            state = replace(state, server=found.label, ollama=found.version or None, url=found.url)
            state = replace(state, models=tuple(self.models()))
            return replace(state, model=self._inventory.for_chat(model, None).name)
        except ModelUnavailable as error:
            return replace(state, problem=error)
        except ThriceError as error:
            missing = isinstance(error, OllamaMissing)
            return SetupState(needs_install=missing, embedder=state.embedder, problem=error)

    def hardware(self) -> Hardware:
        return self._server.hardware()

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
            raise OllamaUnavailable(msg("Thrice cannot install Ollama here."), installing.BY_HAND)
        Machine.update(ollama=installing.install(route, on_progress, stop))
        self._server.endpoint(stop)

    def cloud_is_off(self) -> bool | None:
        """Whether the server's own cloud features are off; None if it does not say."""
        with suppress(Refused, KeyError, InputError):
            self._server.require_ollama()
            return bool(self._server.look_up("/api/status")["cloud"]["disabled"])
        return None

    def models(self) -> list[InstalledModel]:
        return self._inventory.all()

    def has(self, name: str) -> bool:
        return self._inventory.has(name)

    def fit(self, name: str, context_tokens: int | None = None) -> Fit | None:
        """For an installed model, without loading it. None where Thrice cannot tell."""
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

    def local_servers(self, stop: StopSignal | None = None) -> list[LocalServer]:
        """The model servers that answer on their usual ports on this computer."""
        return local_servers(stop or StopSignal())

    def use_host(
        self, host: str | None, stop: StopSignal | None = None, key: str | None = None
    ) -> str | None:
        """Send every data folder's text to the server at `host`. None goes back to the default."""
        url, is_local, key = None, False, (key or "").strip() or None
        if key and not (key.isascii() and key.isprintable()):
            raise InputError(
                msg("An API key is one line of ASCII characters."), msg("Paste it again.")
            )
        if host is not None:
            url = typed_url(host)
            if (found := identify(url, stop or StopSignal(), key)) is None:
                raise OllamaUnavailable(
                    msg("No model server answers at {url}.", url=url),
                    msg(
                        "Start it, and check the address and the firewall."
                        " Ollama on another computer needs OLLAMA_HOST=0.0.0.0 there."
                    ),
                )
            # A second Ollama on loopback is likely a tunnel, and an unknown program a gateway.
            is_local = found.is_loopback and found.kind not in ("Ollama", OTHER)
        Machine.update(host=url, host_key=url and key, host_is_local=is_local)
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
                raise InputError(
                    msg("A bundle's model has its own name."), msg("Leave the name out.")
                )
            return install_bundle(self._server, expanded(source), on_progress, stop)
        return Importer(self._server, on_progress, stop).bring(source, name)

    def choose(self, name: str) -> str:
        """Make an installed model the default of every data folder."""
        name = self._inventory.for_chat(name, None).name
        # llama-server and vLLM serve the one model that they were started with, whichever it is.
        is_only = self._server.endpoint().kind != "Ollama" and len(self.models()) == 1
        Machine.update(model=None if is_only else name)
        return name

    def remove(self, name: str) -> None:
        name = self._inventory.get(name).name
        self._server.with_ollama(lambda client: client.delete(name))
        if short_name(Machine.current().model or "") == name:
            Machine.update(model=None)

    def fetch_embedder(self, on_progress: OnProgress, stop: StopSignal) -> str:
        return download_embedder(None, on_progress, stop)

    def measure(self, name: str | None, context_tokens: int | None, stop: StopSignal) -> Speed:
        """Loads the model as a run would, so that the next run finds it ready."""
        model = ServedModel(self._server, name, context_tokens)
        return measure_speed(model, stop)

    def test_drive(
        self,
        name: str | None,
        context_tokens: int | None,
        on_progress: OnProgress,
        stop: StopSignal,
    ) -> Drive:
        """A few short calls. Later runs ask the model in the ways that worked."""
        return drive(self._server, name, context_tokens, on_progress, stop)

    def profile(self, name: str) -> Profile | None:
        """What the model's test drive found, if it has had one."""
        return stored_profile(self._server, self._inventory.get(name).digest)

    def _embedder(self, name: str | None) -> str | None:
        with suppress(ThriceError):
            if embedder := open_embedder(name, self._server):
                embedder.identity()
                return embedder.name
        return None
