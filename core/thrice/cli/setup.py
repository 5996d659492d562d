"""`thrice setup`, `thrice doctor` and `thrice models`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thrice.cli.common import AsJson, ModelName, confirm, print_json, progress_bar, say
from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable, ThriceError
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice.models.setup import Setup, SetupState

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")]
Name = Annotated[str, typer.Argument(help="The model's name in Ollama.")]
SOURCE_HELP = "A GGUF file, a model's folder, a Hugging Face repository, or an offline bundle."
ASK_AGAIN = "Run it again and agree, or add --yes."

models = typer.Typer(help="List, get, choose and remove language models.")


@contextmanager
def _opened() -> Iterator[tuple["Thrice", StopSignal]]:
    from thrice.app import Thrice

    stop = StopSignal()
    with Thrice() as thrice:
        # Being terminated must stop an Ollama that was started for this command, as Ctrl+C does.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            yield thrice, stop
        finally:
            signal.signal(signal.SIGTERM, usual)
            stop.set()  # after Ctrl+C, this ends a download's thread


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
    with _opened() as (thrice, stop):
        steps = thrice.setup
        state = steps.state()
        if state.needs_install:
            _install_ollama(steps, yes, stop)
            state = steps.state()
        if state.ollama is None and state.problem:
            raise state.problem
        if source is not None:
            with progress_bar() as show:
                model = steps.import_model(source, show, stop)
            state = steps.state()  # a bundle also brings the embedder
        elif model is not None and not steps.has(model):
            with progress_bar() as show:
                model = steps.pull(model, show, stop)
        # THRICE_MODEL chooses for one shell, so it does not displace a default that works.
        model = model or _usable_default(steps) or state.model or _first_model(steps, yes, stop)
        model = steps.choose(model)
        if (fit := steps.fit(model, thrice.settings.context_tokens)) and not fit.fits:
            say(f"{model}: {fit.label}.", "yellow", aside=True)
            if smaller := steps.context_that_fits(model, thrice.settings.context_tokens):
                say(f"It would fit with the setting context_tokens at {smaller}.", aside=True)
        embedder = state.embedder or _fetch_embedder(steps, yes, stop, model)
    if as_json:
        print_json({"ollama": state.ollama, "model": model, "embedder": embedder})
    else:
        say(f"Ready: Ollama {state.ollama} with {model}.", "green")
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


def _usable_default(steps: "Setup") -> str | None:
    default = Machine.current().model
    return default if default and steps.has(default) else None


def _first_model(steps: "Setup", yes: bool, stop: StopSignal) -> str:
    from thrice.models.hardware import size_text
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
    if not (yes or confirm("It is a smaller model, and a download of 3.4 GB from Hugging Face.")):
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


def doctor(model: ModelName = None, as_json: AsJson = False) -> None:
    """Check Ollama, the model and its speed, the embedder and the sandbox."""
    with _opened() as (thrice, stop):
        state = thrice.setup.state(model, thrice.settings.embedder)
        report, problem = _examine(thrice, state, stop)
    if as_json:
        print_json(report | {"ready": problem is None, "problem": problem and str(problem)})
    else:
        for heading, text in _doctor_lines(report):
            say(f"{heading:<10}{text}")
        say(str(problem or "Thrice is ready."), "red" if problem else "green")
    if problem:
        raise typer.Exit(problem.exit_code)


def _examine(
    thrice: "Thrice", state: "SetupState", stop: StopSignal
) -> tuple[dict[str, Any], ThriceError | None]:
    steps, context = thrice.setup, thrice.settings.context_tokens
    fit = speed = None
    problem = state.problem
    if state.model:
        try:
            fit = steps.fit(state.model, context)
            speed = steps.measure(state.model, context, stop)
        except ThriceError as error:
            problem = error
    placement = speed.placement if speed else None
    report = {
        "hardware": steps.hardware().label,
        "ollama": state.ollama,
        "url": state.url,
        "started_by_thrice": thrice.server.is_ours,
        "is_local": thrice.server.is_local() if state.ollama else None,
        "cloud_off": steps.cloud_is_off() if state.ollama else None,
        "model": state.model,
        "fit": fit and fit.label,
        "device": placement and placement.device,
        "gpu_share": placement and placement.gpu_share,
        "context_tokens": placement and placement.context_tokens,
        "tokens_per_second": speed and round(speed.tokens_per_second, 1),
        "speed": speed and speed.label,
        "embedder": state.embedder,
        "sandbox": thrice.sandbox.label,
        "confined": thrice.sandbox.confined,
        "home": thrice.home,
        "machine_folder": machine_folder(),
    }
    return report, problem


def _doctor_lines(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Computer", report["hardware"]
    if report["ollama"]:
        starter = ", started by Thrice" if report["started_by_thrice"] else ""
        yield "Ollama", f"{report['ollama']} at {report['url']}{starter}"
        if not report["is_local"]:
            yield "", "This is another computer, so your text leaves this one."
        if report["cloud_off"] is False:
            yield "", "Its cloud features are on. Thrice uses none; OLLAMA_NO_CLOUD=1 stops them."
    else:
        yield "Ollama", "not running"
    yield "Model", ". ".join(filter(None, [report["model"] or "none", report["fit"]]))
    if report["speed"]:
        yield "Speed", report["speed"]
    if report["context_tokens"]:
        yield "Context", f"{report['context_tokens']:,} tokens"
    yield "Embedder", report["embedder"] or "none, so recall goes by keyword. Run `thrice setup`."
    yield "Sandbox", report["sandbox"]
    yield "Data", str(report["home"])
    yield "Machine", str(report["machine_folder"])


@models.callback(invoke_without_command=True)
def list_by_default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_models(as_json)


@models.command("list")
def list_models(as_json: AsJson = False) -> None:
    """List the installed models. A star marks the one in use."""
    from thrice.models.hardware import size_text

    with _opened() as (thrice, _):
        state = thrice.setup.state()
        if state.ollama is None and state.problem:
            raise state.problem
        context = thrice.settings.context_tokens
        found = [(model, thrice.setup.fit(model.name, context)) for model in state.models]
    if as_json:
        fields = ("name", "size", "billions", "quantization", "capabilities")
        print_json(
            [
                {field: getattr(model, field) for field in fields}
                | {"fit": fit, "in_use": model.name == state.model}
                for model, fit in found
            ]
        )
        return
    rows: list[tuple[str, ...]] = []
    for model, fit in found:
        remark = fit.label if fit else ""
        if not model.can_chat:
            remark = "Not a language model"
        elif not model.has_chat_template:
            remark += " Ollama shows no chat template for it, so it may answer poorly."
        star = "*" if model.name == state.model else " "
        rows.append((f"{star} {model.name}", size_text(model.size), model.quantization, remark))
    _table(rows or [("No model is installed. Run `thrice setup`.",)])


@models.command()
def recommend(as_json: AsJson = False) -> None:
    """List models to download. A star marks the best for this computer."""
    from thrice.models.hardware import size_text

    with _opened() as (thrice, _):
        offers, best = thrice.setup.recommendations(), thrice.setup.recommend()
    if as_json:
        print_json([asdict(offer) | {"recommended": offer == best} for offer in offers])
    else:
        _table(
            [
                (f"{'*' if o == best else ' '} {o.name}", size_text(o.size), o.fit.label, o.note)
                for o in offers
            ]
        )


@models.command()
def pull(name: Name, as_json: AsJson = False) -> None:
    """Download a model from Ollama's library. Run it again to resume."""
    with _opened() as (thrice, stop), progress_bar() as show:
        name = thrice.setup.pull(name, show, stop)
    _report_installed(name, as_json)


@models.command("import")
def import_model(
    source: Annotated[str, typer.Argument(help=SOURCE_HELP)],
    name: Annotated[str | None, typer.Option("--name", help="What to call it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Import a model, quantized to q4_K_M unless it is quantized already."""
    with _opened() as (thrice, stop), progress_bar() as show:
        name = thrice.setup.import_model(source, show, stop, name)
    _report_installed(name, as_json)


@models.command()
def use(name: Name, as_json: AsJson = False) -> None:
    """Make an installed model the default."""
    with _opened() as (thrice, _):
        name = thrice.setup.choose(name)
    _report(name, f"{name} is now the default.", as_json)


@models.command()
def remove(name: Name, yes: Yes = False, as_json: AsJson = False) -> None:
    """Delete a model from Ollama."""
    with _opened() as (thrice, _):
        if thrice.setup.has(name) and not (yes or confirm(f"Delete {name} from Ollama.")):
            raise InputError("Nothing was deleted.", ASK_AGAIN)
        thrice.setup.remove(name)
    _report(name, f"Deleted {name}.", as_json)


@models.command("test")
def drive(
    name: Annotated[str | None, typer.Argument(help="The default model if left out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Test drive a model: its speed, and whether it follows a schema."""
    with _opened() as (thrice, stop), progress_bar() as show:
        found = thrice.setup.test_drive(name, thrice.settings.context_tokens, show, stop)
    if as_json:
        fields = asdict(found)
        print_json(fields.pop("speed") | fields)
        return
    say(f"{found.speed.model}: {found.speed.label}.")
    if not found.follows_schema:
        say("It does not follow a schema, so most tasks will fail. Choose another.", "yellow")
    elif not found.answers_rightly:
        say("It follows a schema, but got an easy question wrong.", "yellow")
    else:
        say("It follows a schema.", "green")


@models.command()
def host(
    address: Annotated[str | None, typer.Argument(help="Such as gpu-box:11434.")] = None,
    local: Annotated[bool, typer.Option("--local", help="Go back to this computer.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show where Ollama runs, or choose one on another computer."""
    if local and address is not None:
        raise InputError("An address and --local each name a computer.", "Give only one of them.")
    with _opened() as (thrice, stop):
        if local or address is not None:
            thrice.setup.use_host(address, stop)
        remote = thrice.server.remote_host()
    if as_json:
        print_json({"host": Machine.current().host, "is_local": remote is None})
    elif remote:
        say(f"Your text leaves this computer, for {remote}.", "yellow")
    else:
        say("Ollama runs on this computer.")


@models.command()
def mirrors(
    library: Annotated[
        str | None, typer.Option("--library", help='Of Ollama\'s library; "" for none.')
    ] = None,
    hub: Annotated[str | None, typer.Option("--hub", help='Of Hugging Face; "" for none.')] = None,
    as_json: AsJson = False,
) -> None:
    """Show or choose the mirrors that models are downloaded from."""
    with _opened() as (thrice, _):
        thrice.setup.use_mirrors(library, hub)
    machine = Machine.current()
    if as_json:
        print_json({"library": machine.library_mirror, "hub": machine.hub_mirror})
    else:
        say(f"Ollama's library: {machine.library_mirror or 'no mirror'}")
        say(f"Hugging Face: {machine.hub_mirror or 'no mirror'}")


def _report_installed(name: str, as_json: bool) -> None:
    _report(name, f"Installed {name}. `thrice models use {name}` makes it the default.", as_json)


def _report(name: str, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json({"model": name})
    else:
        say(sentence)


def _table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
