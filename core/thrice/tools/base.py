"""A typed function as a tool: its schema comes from its annotations and its docstring."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ConfigDict, ValidationError, create_model

from thrice.errors import InputError
from thrice.settings import first_problem

Effect = Literal["read", "scratch", "external"]


@dataclass(frozen=True)
class ToolResult:
    text: str
    ok: bool = True


class Tool:
    def __init__(
        self, function: Callable[..., str | ToolResult], effect: Effect = "external"
    ) -> None:
        self.name = function.__name__
        self.description = inspect.getdoc(function) or ""
        self.effect = effect
        self._function = function
        fields: dict[str, Any] = {
            name: (each.annotation, ... if each.default is each.empty else each.default)
            for name, each in inspect.signature(function, eval_str=True).parameters.items()
        }
        self._arguments = create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self._arguments.model_json_schema())

    @property
    def schema(self) -> dict[str, Any]:
        function = {"name": self.name, "description": self.description}
        return {"type": "function", "function": function | {"parameters": self.parameters}}

    def call(self, arguments: Mapping[str, Any]) -> ToolResult:
        """Wrong arguments and refusals come back as results that the model can act on."""
        try:
            result = self._function(**dict(self._arguments.model_validate(arguments)))
        except ValidationError as error:
            return ToolResult(f"Bad arguments for {self.name}: {first_problem(error)}.", ok=False)
        except InputError as error:
            return ToolResult(str(error), ok=False)
        except (OSError, UnicodeError) as error:
            return ToolResult(f"It failed: {getattr(error, 'strerror', error)}.", ok=False)
        return ToolResult(result) if isinstance(result, str) else result
