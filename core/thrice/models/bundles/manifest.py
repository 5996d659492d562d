"""An offline bundle: a ZIP archive of a description, a GGUF file and an embedder's folder."""

import re
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field

from thrice.models.serving.ollama_api import parameters_of

SUFFIX = ".thrice-bundle"
FORMAT_VERSION = 1
DESCRIPTION, WEIGHTS, EMBEDDER = "bundle.json", "model.gguf", "embedder"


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
        parameters = parameters_of(shown)
        return cls(**texts, **{key.lower(): name for key, name in named}, parameters=parameters)


class Description(BaseModel):
    version: int = FORMAT_VERSION
    model: str = Field(pattern=r"^\w[\w./-]*(:\w[\w.-]*)?$")
    recipe: Recipe
    embedder: str


def is_bundle(path: str | Path) -> bool:
    return str(path).lower().endswith(SUFFIX)
