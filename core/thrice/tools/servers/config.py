"""The usual `mcpServers` JSON."""

import json
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from thrice.errors import InputError, StorageError, reason_of
from thrice.files import write_atomically
from thrice.messages import msg
from thrice.settings import first_problem
from thrice.tools.keys import Keys

_VERSION = 1
_REFERENCE = re.compile(r"\$\{(?:env:)?(\w+)\}")
_FORM = msg('Use the form {{"mcpServers": {{"NAME": {{"command": "...", "args": [...]}}}}}}.')


class ServerConfig(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    cwd: str | None = None
    url: str = ""
    headers: dict[str, str] = Field(default_factory=dict)
    type: str = ""  # only "sse" changes anything
    disabled: bool = False

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError(msg("it needs either a command or a url"))
        if self.url and not self.url.startswith(("http://", "https://", "${")):
            raise ValueError(msg("its url must begin with http:// or https://"))
        urlsplit(self.url)
        return self

    @classmethod
    def of(cls, name: str, given: object) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError(
                msg("Server {name} is wrong: {problem}.", name=name, problem=first_problem(error)),
                _FORM,
            ) from None

    @property
    def target(self) -> str:
        return self.url or shlex.join([self.command, *self.args])

    def hide_secrets(self, keys: Keys) -> None:
        """People paste keys straight into this file."""
        url = urlsplit(self.url)
        options = [argument.partition("=")[::2] for argument in self.args]
        options += zip(self.args, self.args[1:], strict=False)
        named = [*self.env.items(), *self.headers.items(), *parse_qsl(url.query), *options]
        named.append(("password", url.password or ""))
        named += [("token", v) for k, v in self.headers.items() if k.lower() == "authorization"]
        for name, value in named:
            if value.strip() and not _REFERENCE.search(value):
                keys.hide_if_secret(name.lstrip("-"), value.split()[-1])

    def with_keys(self, keys: Keys) -> Self:
        """`${NAME}` stands for a key or a variable of the environment."""

        def filled(value: Any) -> Any:
            if isinstance(value, dict):
                return {name: filled(item) for name, item in value.items()}
            if isinstance(value, tuple):
                return tuple(map(filled, value))
            is_text = isinstance(value, str)
            return _REFERENCE.sub(lambda name: keys.get(name[1]), value) if is_text else value

        return self.model_copy(update=filled(dict(self)))


def parse(given: str | bytes | Mapping[str, Any], what: str) -> dict[str, Any]:
    """The whole document, so that what other programs keep in it survives."""
    try:
        document = json.loads(given) if isinstance(given, str | bytes) else dict(given)
    except (ValueError, RecursionError) as error:
        raise InputError(
            msg("{what} is not JSON: {error}.", what=what, error=error), _FORM
        ) from None
    if not (isinstance(document, dict) and isinstance(document.get("mcpServers"), dict)):
        raise InputError(msg("{what} has no mcpServers.", what=what), _FORM)
    if isinstance(version := document.get("version"), int) and version > _VERSION:
        raise InputError(
            msg("{source} is from a newer Thrice.", source=what), msg("Upgrade Thrice.")
        )
    return document


def load(path: Path) -> dict[str, Any]:
    try:
        return parse(path.read_bytes(), str(path))
    except FileNotFoundError:
        return {"version": _VERSION, "mcpServers": {}}
    except OSError as error:
        raise InputError(
            msg("{path} cannot be read: {reason}.", path=path, reason=reason_of(error)),
            msg("Correct it."),
        ) from error


def save(path: Path, document: Mapping[str, Any]) -> None:
    try:
        write_atomically(path, json.dumps(document, indent=2).encode())
    except OSError as error:
        raise StorageError(
            msg("{path} cannot be written: {reason}.", path=path, reason=reason_of(error)),
            msg("Correct the folder's permissions."),
        ) from error
