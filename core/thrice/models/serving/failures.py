"""What Ollama's errors about a model mean for the user. Their wording differs between releases."""

import re

from thrice.errors import (
    BadReply,
    ModelUnavailable,
    OllamaUnavailable,
    PromptTooLong,
    ThriceError,
)
from thrice.models.serving.transport import Refused

_TOO_LONG = r"exceed.*context|context.*exceed|(prompt|input).*(too long|longer than)"
_NO_MEMORY = (
    r"more (system |gpu )?memory|out of memory|(failed|unable) to allocate|insufficient mem"
)
_MALFORMED = r"pars(e|ing)\b.*tool|tool.*pars|xml syntax|invalid character|end of json|repeat limit"
_UNLOADABLE = r"does not support|unable to load|(failed to load|error loading) model|unknown model"


def not_installed(model: str) -> ModelUnavailable:
    return ModelUnavailable(
        f"The model {model} is not installed.",
        f"Run `thrice models pull {model}`, or choose one from `thrice models list`.",
    )


def explain_refusal(refusal: Refused, model: str) -> ThriceError:
    said = refusal.message

    def says(pattern: str) -> bool:
        return re.search(pattern, said, re.IGNORECASE) is not None

    if refusal.status == 404:
        return not_installed(model)
    if says(_NO_MEMORY):
        return ModelUnavailable(
            f"{model} is too large for the free memory: {said}.",
            "Close other programs, lower the context size, or choose a smaller model.",
        )
    if says(_TOO_LONG):
        return PromptTooLong(
            f"The prompt does not fit the context window of {model}.",
            "Shorten the goal, or raise the context size.",
        )
    if says(_MALFORMED):
        return BadReply(f"The model's reply was malformed: {said}.", "Try again.")
    if says(_UNLOADABLE):
        return ModelUnavailable(
            f"Ollama cannot use {model} for this: {said}.",
            "Upgrade Ollama, or choose another model.",
        )
    if refusal.status == 503:
        return OllamaUnavailable("Ollama is too busy.", "Wait for its other work, then try again.")
    return refusal
