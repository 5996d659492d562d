"""`thrice doctor`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import typer

from thrice.cli.common import AsJson, ModelName, print_json, say
from thrice.cli.setup_options import stoppable
from thrice.errors import ThriceError
from thrice.settings import machine_folder
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice.models.setup import SetupState


def doctor(model: ModelName = None, as_json: AsJson = False) -> None:
    """Check the server, the model and its speed, the embedder and the sandbox."""
    with stoppable() as (thrice, stop):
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
        "server": state.server,
        "ollama": state.ollama,
        "url": state.url,
        "started_by_thrice": thrice.server.is_ours,
        "is_local": thrice.server.is_local() if state.server else None,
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
        "why_unconfined": thrice.sandbox.why_not or None,
        "home": thrice.home,
        "machine_folder": machine_folder(),
    }
    return report, problem


def _doctor_lines(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Computer", report["hardware"]
    if report["server"]:
        starter = ", started by Thrice" if report["started_by_thrice"] else ""
        yield "Server", f"{report['server']} at {report['url']}{starter}"
        if not report["is_local"]:
            yield "", "This is another computer, so your text leaves this one."
        if report["cloud_off"] is False:
            yield "", "Its cloud features are on. Thrice uses none; OLLAMA_NO_CLOUD=1 stops them."
    else:
        yield "Server", "none is running"
    yield "Model", ". ".join(filter(None, [report["model"] or "none", report["fit"]]))
    if report["speed"]:
        yield "Speed", report["speed"]
    if report["context_tokens"]:
        yield "Context", f"{report['context_tokens']:,} tokens"
    yield "Embedder", report["embedder"] or "none, so recall goes by keyword. Run `thrice setup`."
    yield "Sandbox", ". ".join(filter(None, [report["sandbox"], report["why_unconfined"]]))
    yield "Data", str(report["home"])
    yield "Machine", str(report["machine_folder"])
