"""Writes the manual's page of commands from the commands: `python -m tests.command_reference`."""

from pathlib import Path
from typing import Literal, get_args, get_origin

import typer

from thrice.cli import app
from thrice.cli.overview import SECTIONS

PAGE = Path(__file__).parents[1] / "docs/reference/commands.md"
THRICE = typer.main.get_command(app)
INTRODUCTION = """\
<!-- Made by `python -m tests.command_reference`. -->
# Commands

Each follows `thrice`, and takes [`--json`](command-line.md) and `--help`, which explains its
options. A group with a `list` command runs that by default."""


def options_of(command):
    return [p for p in command.params if p.param_type_name == "option" and p.name != "as_json"]


def flags_of(command):
    return {option.opts[0] for option in options_of(command)}


STEERING = flags_of(THRICE.commands["keep-trying"])
SHARED = {
    "task": flags_of(THRICE.commands["ask"]) - STEERING - {"--folder"},
    "steering": STEERING,
}


def choices_of(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


def spelled(parameter):
    choices = "|".join(choices_of(parameter.type_descriptor.annotation))
    if parameter.param_type_name == "option":
        flag = "/".join([parameter.opts[0], *parameter.secondary_opts])
        value = choices or parameter.metavar or "VALUE"
        return flag if parameter.is_flag else f"{flag}={value}"
    name = (choices or parameter.name.upper()) + "…" * (parameter.nargs == -1)
    return name if parameter.required else f"[{name}]"


def usage(path, command):
    shared = [name for name, flags in SHARED.items() if flags <= flags_of(command)]
    known = {flag for name in shared for flag in SHARED[name]}
    arguments = [spelled(p) for p in command.params if p.param_type_name == "argument"]
    own = [
        spelled(option) if option.required else f"[{spelled(option)}]"
        for option in options_of(command)
        if option.opts[0] not in known
    ]
    return " ".join([path, *arguments, *own, *(f"[{name}-options]" for name in shared)])


def entries(path, command):
    below = getattr(command, "commands", {})
    if not below or (command.invoke_without_command and "list" not in below):
        yield f"- `{usage(path, command)}`: {' '.join(command.help.split())}"
    for name, each in below.items():
        yield from entries(f"{path} {name}", each)


def explained(flags):
    options = [each for each in options_of(THRICE.commands["run"]) if each.opts[0] in flags]
    # The forms of a check have a page of their own.
    helps = {"--done-when": "A [check](checks.md). Repeatable."}
    return "\n".join(f"- `{spelled(o)}`: {helps.get(o.opts[0], o.help)}" for o in options)


def page():
    parts = [INTRODUCTION]
    for title, names in SECTIONS.items():
        lines = (line for name in names for line in entries(name, THRICE.commands[name]))
        parts += [f"## {title}", "\n".join(lines)]
    own = flags_of(THRICE.commands["run"]).difference(*SHARED.values())
    parts += ["## Options of `run`", explained(own)]
    for name, flags in SHARED.items():
        parts += [f"### {name.capitalize()} options", explained(flags)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
