"""`@tool`, and the tools that a function, a class, an object or a module stands for."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar, overload

from thrice.errors import InputError
from thrice.messages import msg
from thrice.tools.base import Effect, Tool

_Marked = TypeVar("_Marked", bound=Callable[..., Any])
_MARK = "__thrice_tool__"


@overload
def tool(target: _Marked, /) -> _Marked: ...
@overload
def tool(
    *,
    effect: Effect | None = None,
    name: str | None = None,
    description: str | None = None,
    seconds: float | None = None,
) -> Callable[[_Marked], _Marked]: ...
def tool(target: Any = None, /, **options: Any) -> Any:
    """Mark a function, a method or a class as a tool. It can still be used as before.

    `effect` is "external" unless given, and then each call needs approval.
    """
    if unknown := options.keys() - {"effect", "name", "description", "seconds"}:
        raise TypeError(msg("tool() has no option {name!r}", name=min(unknown)))

    def mark(marked: Any) -> Any:
        setattr(marked, _MARK, {key: value for key, value in options.items() if value is not None})
        return marked

    return mark if target is None else mark(target)


def tools_of(thing: object) -> list[Tool]:
    """A class is made with no arguments. An object's methods share its state."""
    if isinstance(thing, Tool):
        return [thing]
    if inspect.ismodule(thing):
        own = [each for each in vars(thing).values() if _is_offered(each, thing.__name__)]
        made = {type(each) for each in own}
        wanted = {id(each): each for each in own if not (inspect.isclass(each) and each in made)}
        return [found for each in wanted.values() for found in tools_of(each)]
    if isinstance(thing, list | tuple):
        return [found for each in thing for found in tools_of(each)]
    if inspect.isclass(thing):
        return _of_object(_made(thing))
    if inspect.isroutine(thing) or _MARK in getattr(thing, "__dict__", ()):
        return [Tool(thing, **getattr(thing, _MARK, {}))]  # type: ignore[arg-type]
    return _of_object(thing)


def _is_offered(thing: object, module: str) -> bool:
    kind = thing if inspect.isclass(thing) else type(thing)
    if kind is thing and kind.__module__ != module:
        return False  # imported to be made or inherited from
    marked = inspect.getattr_static(thing, _MARK, None) is not None
    return isinstance(thing, Tool) or marked or bool(_marked_methods(kind))


def _made(kind: type) -> object:
    try:
        inspect.signature(kind).bind()
    except (TypeError, ValueError) as error:
        raise InputError(
            msg("{kind} cannot be made without arguments.", kind=kind.__name__),
            msg("Give an instance of it."),
        ) from error
    return kind()


def _marked_methods(kind: type) -> list[str]:
    methods = inspect.getmembers_static(kind, inspect.isfunction)
    return [name for name, method in methods if hasattr(method, _MARK)]


def _of_object(thing: object) -> list[Tool]:
    """Its marked methods, or itself if it is callable, or the public methods of a marked class."""
    kind = type(thing)
    shared: dict[str, Any] = getattr(kind, _MARK, {})
    names = _marked_methods(kind)
    if callable(thing) and names in ([], ["__call__"]):
        snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()
        options: dict[str, Any] = {
            "name": snake,
            "description": inspect.cleandoc(kind.__doc__ or ""),
        }
        return [Tool(thing.__call__, **options | shared | getattr(thing.__call__, _MARK, {}))]
    if not names and hasattr(kind, _MARK):
        methods = inspect.getmembers_static(kind, inspect.isfunction)
        names = [name for name, _ in methods if not name.startswith("_")]
    if not names:
        raise InputError(
            msg("A {kind} is not a tool.", kind=kind.__name__),
            msg("Give a typed function, or use @tool on its class."),
        )
    common = {key: shared[key] for key in ("effect", "seconds") if key in shared}
    bound = [getattr(thing, name) for name in names]
    return [Tool(method, **common | getattr(method, _MARK, {})) for method in bound]
