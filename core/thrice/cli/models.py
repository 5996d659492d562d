"""`thrice models`."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from thrice.cli.common import AsJson, confirm, print_json, progress_bar, report, say
from thrice.cli.declaring import listing
from thrice.cli.setup_options import ASK_AGAIN, SOURCE_HELP, Yes, stoppable
from thrice.errors import InputError
from thrice.settings import Machine

Name = Annotated[str, typer.Argument(help="The model's name.")]

commands = typer.Typer(help="List, get, choose and remove language models.")


@listing(commands)
def list_models(as_json: AsJson = False) -> None:
    """List the installed models. A star marks the one in use."""
    from thrice.models.fit.hardware import size_text

    with stoppable() as (thrice, _):
        state = thrice.setup.state()
        if state.server is None and state.problem:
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
        size = size_text(model.size) if model.size else ""
        star = "*" if model.name == state.model else " "
        rows.append((f"{star} {model.name}", size, model.quantization, remark))
    _table(rows or [("No model is installed. Run `thrice setup`.",)])


@commands.command()
def recommend(as_json: AsJson = False) -> None:
    """List models to download. A star marks the best for this computer."""
    from thrice.models.fit.hardware import size_text

    with stoppable() as (thrice, _):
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


@commands.command()
def pull(name: Name, as_json: AsJson = False) -> None:
    """Download a model from Ollama's library. Run it again to resume."""
    with stoppable() as (thrice, stop), progress_bar() as show:
        name = thrice.setup.pull(name, show, stop)
    _report_installed(name, as_json)


@commands.command("import")
def import_model(
    source: Annotated[str, typer.Argument(help=SOURCE_HELP)],
    name: Annotated[str | None, typer.Option("--name", help="What to call it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Import a model, quantized to q4_K_M unless it is quantized already."""
    with stoppable() as (thrice, stop), progress_bar() as show:
        name = thrice.setup.import_model(source, show, stop, name)
    _report_installed(name, as_json)


@commands.command()
def use(name: Name, as_json: AsJson = False) -> None:
    """Make an installed model the default."""
    with stoppable() as (thrice, _):
        name = thrice.setup.choose(name)
    report({"model": name}, f"{name} is now the default.", as_json)


@commands.command()
def remove(name: Name, yes: Yes = False, as_json: AsJson = False) -> None:
    """Delete a model from Ollama."""
    with stoppable() as (thrice, _):
        if thrice.setup.has(name) and not (yes or confirm(f"Delete {name} from Ollama.")):
            raise InputError("Nothing was deleted.", ASK_AGAIN)
        thrice.setup.remove(name)
    report({"model": name}, f"Deleted {name}.", as_json)


@commands.command("test")
def drive(
    name: Annotated[str | None, typer.Argument(help="The default model if left out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Test drive a model, so that runs ask it in the ways that work."""
    with stoppable() as (thrice, stop), progress_bar() as show:
        found = thrice.setup.test_drive(name, thrice.settings.context_tokens, show, stop)
    if as_json:
        fields = asdict(found)
        print_json(fields.pop("speed") | fields)
        return
    say(f"{found.speed.model}: {found.speed.label}.")
    profile = found.profile
    answers = {
        "Follows a schema": profile.follows_schema,
        "Answers an easy question rightly": found.answers_rightly,
        "Calls a tool": profile.calls_tools,
        "Takes several steps with tools": profile.takes_steps,
        "Goes on from a begun reply": profile.continues_prefill,
        "Says how sure it is": profile.gives_probabilities,
        "Can answer without thinking first": not profile.always_thinks,
    }
    _table([(ability, "yes" if has_it else "no") for ability, has_it in answers.items()])


@commands.command()
def host(
    address: Annotated[
        str | None, typer.Argument(help="Such as 127.0.0.1:1234 or gpu-box:11434.")
    ] = None,
    local: Annotated[bool, typer.Option("--local", help="Go back to the default.")] = False,
    has_key: Annotated[
        bool, typer.Option("--key", help="Ask for the server's API key, or read it from a pipe.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show or choose the model server: Ollama, llama-server, LM Studio, Jan or vLLM."""
    if local and address is not None:
        raise InputError("An address and --local each name a server.", "Give only one of them.")
    if has_key and address is None:
        raise InputError("A key belongs to one server.", "Give its address too.")
    key = _read_key() if has_key else None
    with stoppable() as (thrice, stop):
        if local or address is not None:
            thrice.setup.use_host(address, stop, key)
        remote, chosen = thrice.server.remote_host(), Machine.current().host
        others = [] if as_json or chosen else thrice.setup.local_servers(stop)
    if as_json:
        print_json({"host": chosen, "is_local": remote is None})
    elif remote:
        say(f"Your text leaves this computer, for {remote}.", "yellow")
    else:
        say(f"The model runs on this computer{f', at {chosen}' if chosen else ''}.")
    for other in others:
        what = "A server that wants a key" if other.needs_key else other.kind
        say(f"{what} is running here: thrice models host {other.url}{' --key' * other.needs_key}")


@commands.command()
def mirrors(
    library: Annotated[
        str | None, typer.Option("--library", help='Of Ollama\'s library; "" for none.')
    ] = None,
    hub: Annotated[str | None, typer.Option("--hub", help='Of Hugging Face; "" for none.')] = None,
    as_json: AsJson = False,
) -> None:
    """Show or choose the mirrors that models are downloaded from."""
    with stoppable() as (thrice, _):
        thrice.setup.use_mirrors(library, hub)
    machine = Machine.current()
    if as_json:
        print_json({"library": machine.library_mirror, "hub": machine.hub_mirror})
    else:
        say(f"Ollama's library: {machine.library_mirror or 'no mirror'}")
        say(f"Hugging Face: {machine.hub_mirror or 'no mirror'}")


def _read_key() -> str:
    """Never an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        return str(typer.prompt("API key", hide_input=True, err=True))
    return sys.stdin.readline()


def _report_installed(name: str, as_json: bool) -> None:
    words = f"Installed {name}. `thrice models use {name}` makes it the default."
    report({"model": name}, words, as_json)


def _table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
