"""The `thrice` command."""

import sys
from contextlib import suppress
from typing import NoReturn

import typer

from thrice.cli import (
    agents,
    backup,
    changes,
    doctor,
    interactive,
    library,
    memory,
    models,
    offline,
    plans,
    reflection,
    run,
    runs,
    serve,
    settings,
    setup,
    teaching,
    thinking,
    tools,
)
from thrice.cli.common import print_json, say
from thrice.cli.overview import Overview
from thrice.errors import InputError, Stopped, ThriceError

app = typer.Typer(
    cls=Overview,
    help="Try goals on a scratch copy with a local model, and apply the difference when you agree.",
    epilog="`thrice COMMAND --help` explains a command. Bare `thrice` opens a prompt.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback(invoke_without_command=True)(interactive.prompt_if_bare)
for command in (
    *(setup.setup, doctor.doctor, settings.settings, plans.plan, serve.serve),
    *(run.run, run.ask, run.review, run.resume, run.follow_up, run.keep_trying, run.run_again),
    run.propose_checks,
    *(changes.diff, runs.apply, runs.reject, runs.undo),
):
    app.command()(command)
for module in (teaching, reflection, backup, offline):
    app.add_typer(module.commands)
for name, group in {
    "runs": runs.commands,
    "plans": plans.commands,
    "think": thinking.commands,
    "agents": agents.commands,
    "tools": tools.commands,
    "memory": memory.commands,
    "library": library.commands,
    "models": models.commands,
}.items():
    app.add_typer(group, name=name)


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        sys.exit(app(arguments, prog_name="thrice", standalone_mode=False) or 0)
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(Stopped.exit_code)
    except typer.TyperException as misuse:
        misuse.show()  # type: ignore[attr-defined]
        error: ThriceError = InputError(misuse.format_message(), "See --help.")
    except ThriceError as refusal:
        say(str(error := refusal), "red", aside=True)
    except OSError as failure:
        say(str(error := _explained(failure)), "red", aside=True)
    if "--json" in arguments:
        with suppress(OSError):  # standard output may be what failed
            print_json({"v": 1, "seq": 0, "type": "error", "problem": error.as_problem()})
    sys.exit(error.exit_code)


def _explained(failure: OSError) -> ThriceError:
    """For what no command expects, such as a full disk behind standard output."""
    where = f": {failure.filename}" if failure.filename else ""
    return ThriceError(
        f"The system refused. {failure.strerror or failure}{where}.",
        "Check the current folder, the disk and the permissions.",
    )
