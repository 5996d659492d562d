"""Reading a check from the command line or from stored data."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from thrice.agent.checks.user.kinds import Check
from thrice.errors import InputError
from thrice.messages import msg
from thrice.settings import first_problem

_PATH = r"(?P<path>[^:]+)"
_FORMS = {
    "exists:FILE": r"(?P<kind>exists):(?P<path>.+)",
    "contains:FILE:TEXT": rf"(?P<kind>contains):{_PATH}:(?P<text>.+)",
    "lacks:FILE:TEXT": rf"(?P<kind>lacks):{_PATH}:(?P<text>.+)",
    "columns:FILE:NAME,NAME": rf"(?P<kind>columns):{_PATH}:(?P<columns>.+)",
    "rows:FILE:COUNT": rf"(?P<kind>rows):{_PATH}:(?P<rows>.+)",
    "total:FILE[:COLUMN]=INPUT:COLUMN": (
        r"(?P<kind>total):(?P<path>[^:=]+)(?::(?P<column>[^=]+))?"
        r"=(?P<source>[^:]+):(?P<source_column>.+)"
    ),
    "length:[FILE:]COUNT [words|lines|characters]": (
        rf"(?P<kind>length):(?:{_PATH}:)?\s*(?P<at_most>\d+)\s*(?P<unit>[a-z]+)?\s*"
    ),
    "command:COMMAND": r"(?P<kind>command):(?P<command>.+)",
}
CHECK_FORMS = tuple(_FORMS)
_REMEDY = msg("Write one of: {forms}.", forms="; ".join(CHECK_FORMS))
_CHECK: TypeAdapter[Check] = TypeAdapter(Annotated[Check, Field(discriminator="kind")])


def parse_check(text: str) -> Check:
    """Read one of `CHECK_FORMS`, or the JSON of a check."""
    if text.lstrip().startswith("{"):
        try:
            return load_check(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise InputError(
                msg("The check is not valid JSON: {error}.", error=error), _REMEDY
            ) from error
    for pattern in _FORMS.values():
        if match := re.fullmatch(pattern, text.lstrip(), re.DOTALL):
            fields: dict[str, Any] = {k: v for k, v in match.groupdict().items() if v is not None}
            if "columns" in fields:
                fields["columns"] = re.split("[,，、]", fields["columns"])
            if "unit" in fields:
                fields["unit"] = fields["unit"].removesuffix("s") + "s"
            return load_check(fields)
    raise InputError(msg("{text!r} is not a check.", text=text), _REMEDY)


def load_check(stored: Mapping[str, Any]) -> Check:
    """The reverse of a check's `model_dump()`."""
    try:
        return _CHECK.validate_python(stored)
    except ValidationError as error:
        raise InputError(
            msg("The check is not valid: {problem}.", problem=first_problem(error)), _REMEDY
        ) from error
