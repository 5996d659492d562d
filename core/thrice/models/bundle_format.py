"""An offline bundle: a ZIP archive of a description, a GGUF file and an embedder's folder."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from pydantic import BaseModel, Field

from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

SUFFIX = ".thrice-bundle"
FORMAT_VERSION = 1
DESCRIPTION, WEIGHTS, EMBEDDER = "bundle.json", "model.gguf", "embedder"
_BLOCK = 4 << 20


class Recipe(BaseModel):
    """What Ollama keeps beside the weights, in the form that its create route takes."""

    template: str | None = None
    system: str | None = None
    license: str | None = None
    renderer: str | None = None
    parser: str | None = None
    parameters: dict[str, Any] = {}

    @classmethod
    def from_shown(cls, shown: dict[str, Any]) -> Self:
        named = re.findall(r"(?m)^(RENDERER|PARSER) (\S+)$", shown.get("modelfile", ""))
        texts = {key: shown.get(key) or None for key in ("template", "system", "license")}
        parameters = _parameters(shown.get("parameters", ""))
        return cls(**texts, **{key.lower(): name for key, name in named}, parameters=parameters)


class Description(BaseModel):
    version: int = FORMAT_VERSION
    model: str = Field(pattern=r"^\w[\w./-]*(:\w[\w.-]*)?$")
    recipe: Recipe
    embedder: str


def is_bundle(path: str | Path) -> bool:
    return str(path).lower().endswith(SUFFIX)


def copy_with_progress(
    source: IO[bytes], target: IO[bytes], progress: Progress, tell: OnProgress, stop: StopSignal
) -> None:
    done = 0
    while block := source.read(_BLOCK):
        stop.raise_if_set()
        done += target.write(block)
        tell(Progress(progress.label, done, progress.total, "bytes"))


def _parameters(listing: str) -> dict[str, Any]:
    parameters: dict[str, Any] = {}
    for name, value in re.findall(r"(?m)^(\w+)\s+(.+)$", listing):
        with suppress(ValueError):
            value = json.loads(value)
        parameters[name] = [*parameters.get(name, []), value] if name == "stop" else value
    return parameters
