"""Which model to offer on this computer."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from thrice.errors import InputError
from thrice.messages import msg
from thrice.models.fit.hardware import GB, USUAL_CONTEXT, Fit, Hardware, memory_needed
from thrice.settings import first_problem, machine_folder

TABLE = "recommended.toml"


@dataclass(frozen=True)
class Recommendation:
    name: str
    size: int  # of the download, in bytes
    note: str
    fit: Fit


class _Row(BaseModel):
    name: str
    gigabytes: float = Field(gt=0, allow_inf_nan=False)
    cache_kilobytes: int = Field(default=0, ge=0)  # for each token of the window
    note: str = ""


class _Table(BaseModel):
    version: Literal[1] = 1
    model: list[_Row] = Field(min_length=1)


def recommendations(hardware: Hardware) -> list[Recommendation]:
    offers = []
    for row in _read_table().model:
        size = int(row.gigabytes * GB)
        fit = hardware.fit(memory_needed(size, USUAL_CONTEXT, row.cache_kilobytes * 1000))
        offers.append(Recommendation(row.name, size, row.note, fit))
    return offers


def recommend(hardware: Hardware) -> Recommendation:
    offers = recommendations(hardware)
    brisk = [offer for offer in offers if hardware.runs_well(offer.fit.needed)]
    return brisk[-1] if brisk else min(offers, key=lambda offer: offer.size)


def _read_table() -> _Table:
    edited = machine_folder() / TABLE
    source = edited if edited.exists() else resources.files("thrice.models.fit") / TABLE
    try:
        return _Table.model_validate(tomllib.loads(source.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else error
        raise InputError(
            msg("{source} cannot be used: {problem}.", source=source, problem=problem),
            msg("Correct the file, or delete it to go back to the built-in table."),
        ) from error
