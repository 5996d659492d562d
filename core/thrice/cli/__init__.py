"""The `thrice` command."""

import sys

import typer

from thrice.cli import (
    agents,
    interactive,
    library,
    memory,
    offline,
    plans,
    reflection,
    run,
    runs,
    serve,
    settings,
    setup,
    teaching,
    tools,
    upkeep,
)
from thrice.cli.common import print_json, say
from thrice.errors import Stopped, ThriceError

app = typer.Typer(
    help="Try goals on a scratch copy with a local model, and apply the difference when you agree.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback(invoke_without_command=True)(interactive.prompt_if_bare)
for command in (
    *(setup.setup, setup.doctor, settings.settings),
    *(run.run, run.ask, run.review, run.resume, run.follow_up, run.keep_trying, run.propose_checks),
    *(runs.apply, runs.reject, runs.undo),
):
    app.command()(command)
for module in (teaching, plans, agents, tools, reflection, serve, upkeep, offline):
    app.add_typer(module.commands)
app.add_typer(runs.commands, name="runs")
app.add_typer(memory.commands, name="memory")
app.add_typer(library.commands, name="library")
app.add_typer(setup.models, name="models")


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        app(arguments, prog_name="thrice")
    except KeyboardInterrupt:
        sys.exit(Stopped.exit_code)
    except ThriceError as error:
        if "--json" in arguments:
            print_json({"v": 1, "seq": 0, "type": "error", "problem": error.as_problem()})
        say(str(error), "red", aside=True)
        sys.exit(error.exit_code)
