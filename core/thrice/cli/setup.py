"""`thrice setup`."""

from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import AsJson, confirm, print_json, progress_bar, say
from thrice.cli.setup_options import ASK_AGAIN, SOURCE_HELP, Yes, stoppable
from thrice.errors import BadReply, InputError, ModelUnavailable, OllamaUnavailable, ThriceError
from thrice.settings import Machine
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.setup import Setup


def setup(
    yes: Yes = False,
    model: Annotated[
        str | None, typer.Option("--model", help="Use this model, pulling it if need be.")
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="HF_REPO_OR_PATH", help=SOURCE_HELP)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Get Ollama, a model and the embedder, where they are missing."""
    if model is not None and source is not None:
        raise InputError("--model and --from each name a model.", "Give only one of them.")
    with stoppable() as (thrice, stop):
        steps = thrice.setup
        state = steps.state()
        if state.needs_install:
            _install_ollama(steps, yes, stop)
            state = steps.state()
        if state.server is None and state.problem:
            raise state.problem
        if source is not None:
            with progress_bar() as show:
                model = steps.import_model(source, show, stop)
            state = steps.state()  # a bundle also brings the embedder
        elif model is not None and not steps.has(model):
            with progress_bar() as show:
                model = steps.pull(model, show, stop)
        # THRICE_MODEL chooses for one shell, so it does not displace a default that works.
        model = model or _usable_default(steps) or state.model
        if not (model or state.ollama) and state.problem:
            raise state.problem  # only Ollama can be told to download one
        model = steps.choose(model or _first_model(steps, yes, stop))
        if (fit := steps.fit(model, thrice.settings.context_tokens)) and not fit.fits:
            say(f"{model}: {fit.label}.", "yellow", aside=True)
            if smaller := steps.context_that_fits(model, thrice.settings.context_tokens):
                say(f"It would fit with the setting context_tokens at {smaller}.", aside=True)
        elif steps.profile(model) is None:
            _test_drive(steps, model, thrice.settings.context_tokens, stop)
        embedder = state.embedder or _fetch_embedder(steps, yes, stop, model)
    if as_json:
        print_json(
            {"server": state.server, "ollama": state.ollama, "model": model, "embedder": embedder}
        )
    else:
        say(f"Ready: {state.server} with {model}.", "green")
        say(f"Memory is searched {f'with {embedder}' if embedder else 'by keyword only'}.")


def _install_ollama(steps: "Setup", yes: bool, stop: StopSignal) -> None:
    failure: ThriceError = OllamaUnavailable(
        "Ollama is not installed.", f"{ASK_AGAIN} Or install it from https://ollama.com/download."
    )
    routes = steps.install_routes()
    for route in routes:
        if yes or confirm(route.description):
            try:
                with progress_bar() as show:
                    return steps.install_ollama(show, stop, route)
            except OllamaUnavailable as error:
                failure = error
                if route is not routes[-1]:
                    say(error.cause, "yellow", aside=True)
    raise failure


def _test_drive(steps: "Setup", model: str, context_tokens: int | None, stop: StopSignal) -> None:
    try:
        with progress_bar() as show:
            steps.test_drive(model, context_tokens, show, stop)
    except (BadReply, ModelUnavailable, OllamaUnavailable) as error:
        say(f"The test drive of {model} failed. {error}", "yellow", aside=True)


def _usable_default(steps: "Setup") -> str | None:
    default = Machine.current().model
    return default if default and steps.has(default) else None


def _first_model(steps: "Setup", yes: bool, stop: StopSignal) -> str:
    from thrice.models.fit.hardware import size_text
    from thrice.models.setup import FALLBACK_NAME, FALLBACK_REPOSITORY, LibraryUnreachable

    offer = steps.recommend()
    question = f"Download {offer.name} ({size_text(offer.size)}). {offer.note} {offer.fit.label}."
    if not (yes or confirm(question)):
        raise ModelUnavailable("No model was downloaded.", f"{ASK_AGAIN} Or give --model.")
    try:
        with progress_bar() as show:
            return steps.pull(offer.name, show, stop)
    except LibraryUnreachable as error:
        say(error.cause, "yellow", aside=True)
    say(f"Falling back to {FALLBACK_REPOSITORY}, as {FALLBACK_NAME}.", aside=True)
    if not (
        yes or confirm("It is a smaller model, and a download of up to 3.4 GB from Hugging Face.")
    ):
        raise ModelUnavailable("No model was downloaded.", ASK_AGAIN)
    with progress_bar() as show:
        return steps.install_fallback(show, stop)


def _fetch_embedder(steps: "Setup", yes: bool, stop: StopSignal, model: str) -> str | None:
    from thrice.models.embedder import NO_EMBEDDER

    if not (yes or confirm("Download the embedder, so that memory is searched by meaning too.")):
        return None
    try:
        with progress_bar() as show:
            name = steps.fetch_embedder(show, stop)
    except ThriceError:
        say(f"{model} is ready. Without the embedder, memory is searched by keyword.", aside=True)
        raise
    return None if name == NO_EMBEDDER else name
