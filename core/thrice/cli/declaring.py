"""Two ways to declare a command without writing its options again."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any

import typer


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the fields of each dataclass parameter as options of the command."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def grouped(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})
        command(**given)

    flat = [each for name in own for each in fields.get(name, {name: own[name]}).values()]
    _show_typer(grouped, flat)
    return grouped


def listing(group: typer.Typer) -> Callable[[Callable[..., None]], None]:
    """Makes a command the group's `list`, which also runs when no command is named."""

    def register(command: Callable[..., None]) -> None:
        def bare(context: typer.Context, **given: Any) -> None:
            if context.invoked_subcommand:  # what came before its name is not to be lost
                context.default_map = {context.invoked_subcommand: given}
            else:
                command(**given)

        context, _ = inspect.signature(bare).parameters.values()
        _show_typer(bare, [context, *inspect.signature(command).parameters.values()])
        group.callback(invoke_without_command=True)(bare)
        group.command("list")(command)

    return register


def _show_typer(command: Callable[..., None], parameters: list[inspect.Parameter]) -> None:
    """Give a command that takes `**given` the parameters that Typer is to see."""
    named = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    command.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in named}
