"""A typed function as a tool: its schema comes from its annotations and its docstring."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_jsonable_python

from thrice.errors import InputError, reason_of
from thrice.messages import msg
from thrice.settings import first_problem
from thrice.stopping import StopSignal
from thrice.tools.records import Effect
from thrice.tools.schemas import Schema, shorten, without

__all__ = ["BUILT_IN", "Effect", "Tool", "ToolContext", "ToolResult", "as_result"]

BUILT_IN = "built-in"
_NAME = re.compile(r"[\w.-]{1,64}")
_DESCRIPTION_TOKENS = 100
_SUMMARY_TOKENS = 30


@dataclass(frozen=True)
class ToolResult:
    text: str
    ok: bool = True


@dataclass(frozen=True)
class ToolContext:
    """Given to a parameter of this type, which the model does not see."""

    folder: Path  # the scratch copy
    stop: StopSignal  # set by Stop, and when the tool's time is up
    key: Callable[[str], str]  # a key's value by its name
    run_id: str | None = None


class Tool:
    source = BUILT_IN
    seconds: float | None = None  # None is the setting's

    def __init__(
        self,
        function: Callable[..., object],
        effect: Effect = "external",
        *,
        name: str | None = None,
        description: str | None = None,
        seconds: float | None = None,
    ) -> None:
        self.name = name or str(getattr(function, "__name__", ""))
        if not _NAME.fullmatch(self.name):
            raise InputError(
                msg("{name!r} cannot name a tool.", name=self.name),
                msg("Use letters, digits and _."),
            )
        if effect not in get_args(Effect):
            raise InputError(
                msg("{effect!r} is no effect.", effect=effect),
                msg("Choose read, scratch or external."),
            )
        if seconds is not None and not seconds > 0:
            raise InputError(
                msg("{name} would have no time.", name=self.name), msg("Give seconds above 0.")
            )
        said, explained = _read_docstring(function)
        self.description = description or said
        self.effect, self.seconds = effect, seconds
        self._function = function
        try:
            self._context_names, self._arguments = _signature(function, explained)
            self.parameters: Schema = without(self._arguments.model_json_schema(), ("title",))
        except (NameError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                msg(
                    "The parameters of {name} cannot be described: {error}",
                    name=self.name,
                    error=shorten(str(error), 40),
                ),
                msg("Annotate each with a type that JSON can hold."),
            ) from error

    @property
    def summary(self) -> str:
        """The description's first paragraph, short enough for a menu."""
        return shorten(self.description.strip().split("\n\n")[0], _SUMMARY_TOKENS)

    @property
    def takes_context(self) -> bool:
        return bool(self._context_names)

    @property
    def schema(self) -> dict[str, Any]:
        described = shorten(self.description, _DESCRIPTION_TOKENS)
        function = {"name": self.name, "description": described, "parameters": self.parameters}
        return {"type": "function", "function": function}

    def problem_with(self, arguments: object) -> str:
        """Empty if the arguments fit."""
        try:
            self._arguments.model_validate(arguments)
        except ValidationError as error:
            return msg(
                "Bad arguments for {name}: {problem}.", name=self.name, problem=first_problem(error)
            )
        except Exception as error:  # from a validator of the tool's own
            return msg("Bad arguments for {name}: {error!r}.", name=self.name, error=error)
        return ""

    def invoke(self, arguments: Mapping[str, Any], context: ToolContext | None) -> object:
        """What the function returns or raises."""
        fields = self._arguments.model_fields
        given = self._arguments.model_validate(arguments)
        values = {str(fields[field].alias): value for field, value in given}
        return self._function(**values, **dict.fromkeys(self._context_names, context))

    def call(self, arguments: Mapping[str, Any], context: ToolContext | None = None) -> ToolResult:
        """On this thread. Wrong arguments and refusals are results that the model can act on."""
        if problem := self.problem_with(arguments):
            return ToolResult(problem, ok=False)
        try:
            return as_result(self.invoke(arguments, context))
        except InputError as error:
            return ToolResult(str(error), ok=False)
        except (OSError, UnicodeError) as error:
            return ToolResult(msg("It failed: {reason}.", reason=reason_of(error)), ok=False)


def as_result(value: object) -> ToolResult:
    if isinstance(value, ToolResult):
        return value
    if value is None or isinstance(value, str):
        return ToolResult("Done." if value is None else value or msg("It returned no text."))
    plain = to_jsonable_python(value, fallback=str)
    return ToolResult(plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False))


def _read_docstring(function: Callable[..., object]) -> tuple[str, dict[str, str]]:
    """The description, and that of each parameter in Google, NumPy or reST style."""
    text = inspect.getdoc(function) or ""
    if "\n" not in text:
        return text, {}
    from docstring_parser import parse

    parsed = parse(text)
    explained = {each.arg_name: each.description or "" for each in parsed.params}
    return (parsed.description or "").strip(), explained


def _signature(
    function: Callable[..., object], explained: Mapping[str, str]
) -> tuple[list[str], type[BaseModel]]:
    context_names: list[str] = []
    fields: dict[str, Any] = {}
    for name, each in inspect.signature(function, eval_str=True).parameters.items():
        if each.annotation is ToolContext:
            context_names.append(name)
        elif each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            raise TypeError(msg("{name} cannot be given by name.", name=each))
        elif each.annotation is each.empty:
            raise TypeError(msg("{name} has no type.", name=name))
        else:
            # Under an alias, since a parameter may be called `json` or `schema`.
            fields[f"argument{len(fields)}"] = _field(each, explained.get(name))
    return context_names, create_model("Arguments", __config__=ConfigDict(extra="forbid"), **fields)


def _field(parameter: inspect.Parameter, explained: str | None) -> tuple[Any, Any]:
    named = Field(alias=parameter.name, **({"description": explained} if explained else {}))  # type: ignore[call-overload]
    default = ... if parameter.default is parameter.empty else parameter.default
    return Annotated[parameter.annotation, named], default
