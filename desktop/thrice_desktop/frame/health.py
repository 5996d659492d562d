"""Keeps the status bar true, and warns before a task would fail for want of a model or memory."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.models.client import ServedModel
from thrice.models.setup import Fit, Placement, SetupState
from thrice_desktop.frame.status import StatusBar
from thrice_desktop.languages import in_words
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.widgets import Action, size_in_words
from thrice_desktop.work.page import WorkPage

_LOADING_MILLISECONDS = 1000


@dataclass(frozen=True)
class Health:
    setup: SetupState
    placement: Placement | None = None
    is_local: bool = True
    host: str = ""  # the other computer, if it is not local
    context_tokens: int = 0  # as the settings ask
    fit: Fit | None = None
    context_that_fits: int | None = None


def examine(thrice: Thrice) -> Health:
    context = thrice.settings.context_tokens
    health = Health(current_state(thrice), context_tokens=context or 0)
    with suppress(ThriceError):
        if host := thrice.server.remote_host():
            health = replace(health, is_local=False, host=host)
        if model := health.setup.model:
            health = replace(
                health,
                context_tokens=context or thrice.setup.window(model),
                placement=_placement(thrice),
                fit=thrice.setup.fit(model, context),
                context_that_fits=thrice.setup.context_that_fits(model, context),
            )
    return health


def _placement(thrice: Thrice) -> Placement | None:
    with suppress(ThriceError):
        return thrice.model.placement() if isinstance(thrice.model, ServedModel) else None
    return None


class HealthWatch(QObject):
    setup_wanted = Signal()
    models_wanted = Signal()

    def __init__(self, status: StatusBar, work: WorkPage) -> None:
        super().__init__(work)
        self._status, self._work = status, work
        self._health: Health | None = None
        self._loading = QTimer(self, singleShot=True, interval=_LOADING_MILLISECONDS)
        self._loading.timeout.connect(self.examine_placement)
        work.tasks_changed.connect(self.examine)
        work.speed_measured.connect(status.show_speed)
        work.speed_measured.connect(self.examine_placement)

    def examine(self) -> None:
        work = partial(examine, self._work.thrice)
        self._work.bridge.call(self, work, self._show, latest="health")

    def examine_placement(self) -> None:
        """Ollama loads the model during a task's first call, and unloads it after a rest."""
        if self._health and self._health.setup.ready:
            work = partial(_placement, self._work.thrice)
            self._work.bridge.call(self, work, self._placed, latest="placement")

    def _placed(self, placement: Placement | None) -> None:
        assert self._health is not None
        self._show_status(replace(self._health, placement=placement))

    def _show_status(self, health: Health) -> None:
        self._health = health
        self._status.show_health(health, self._work.busy)
        loaded = health.placement.context_tokens if health.placement else None
        if self._work.busy and loaded != health.context_tokens:
            self._loading.start()

    def _show(self, health: Health) -> None:
        self._show_status(health)
        readiness = self._work.start.readiness
        if problem := health.setup.problem:
            actions: dict[str, Action] = {
                self.tr("Set up…"): self.setup_wanted.emit,
                self.tr("Look again"): self.examine,
            }
            title = self.tr("Thrice needs a model before it can work")
            readiness.say(title, in_words(problem.cause), "warn", actions)
        elif health.fit and not health.fit.fits and not health.placement:
            self._warn_of_size(health, health.fit)
        else:
            readiness.hide()

    def _warn_of_size(self, health: Health, fit: Fit) -> None:
        actions: dict[str, Action] = {}
        if smaller := health.context_that_fits:
            words = self.tr("Use a context of {0} tokens").format(f"{smaller:,}")
            actions[words] = partial(self._use_context, smaller)
        actions[self.tr("Choose another model")] = self.models_wanted.emit
        title = self.tr("{0} may not fit in this computer's memory").format(health.setup.model)
        detail = self.tr("With a context of {0} tokens it needs about {1}.").format(
            f"{health.context_tokens:,}", size_in_words(fit.needed)
        )
        self._work.start.readiness.say(title, detail, "warn", actions)

    def _use_context(self, tokens: int) -> None:
        change = partial(self._work.thrice.configure, context_tokens=tokens)
        self._work.bridge.call(self, change, lambda _: self.examine())
