"""What a server's errors about a model mean for the user. Each server words them differently."""

import re

from thrice.errors import (
    BadReply,
    ModelUnavailable,
    OllamaUnavailable,
    PromptTooLong,
    ThriceError,
)
from thrice.messages import msg
from thrice.models.serving.endpoint import Endpoint
from thrice.models.serving.transport import Refused

_TOO_LONG = (
    r"exceed.*context|context.*exceed|(prompt|input).*(too long|longer than)"
    r"|(maximum|greater than the|reached) context length|context.*overflows"
)
_NO_MEMORY = (
    r"more (system |gpu )?memory|out.?of.?(device.)?memory|(failed|unable) to allocate"
    r"|(insufficient|not enough) (mem|system res)|(malloc|allocation) failed|requires .* but only"
)
_MALFORMED = (
    r"pars(e|ing)\b.*(tool|input)|tool.*pars(e|ing)\b|xml syntax|invalid character|end of json"
    r"|repeat limit"
)
_UNLOADABLE = r"does not support|unable to load|(failed to load|error loading) model|unknown model"


class KeyNeeded(OllamaUnavailable):
    """The server wants an API key, or another one."""


def key_needed(url: str) -> KeyNeeded:
    return KeyNeeded(
        msg("The server at {url} wants its API key.", url=url),
        msg("Give it in Settings, or with `thrice models host {url} --key`.", url=url),
    )


def not_installed(model: str, endpoint: Endpoint) -> ModelUnavailable:
    if endpoint.kind != "Ollama":
        return ModelUnavailable(
            msg("The server at {url} has no model {model}.", url=endpoint.url, model=model),
            msg("Load it there, or choose one from `thrice models list`."),
        )
    return ModelUnavailable(
        msg("The model {model} is not installed.", model=model),
        msg(
            "Run `thrice models pull {model}`, or choose one from `thrice models list`.",
            model=model,
        ),
    )


def is_cloud_name(name: str) -> bool:
    return name.lower().endswith((":cloud", "-cloud")) and ":" in name


def refuse_cloud(name: str) -> ModelUnavailable:
    return ModelUnavailable(
        msg("{name} is a cloud model, so your text would leave this computer.", name=name),
        msg("Choose a local one: `thrice models list` shows them."),
    )


def too_long(model: str) -> PromptTooLong:
    return PromptTooLong(
        msg("The prompt does not fit the context window of {model}.", model=model),
        msg("Shorten the goal, or raise the context size."),
    )


def explain_refusal(refusal: Refused, model: str, endpoint: Endpoint) -> ThriceError:
    said = refusal.message

    def says(pattern: str) -> bool:
        return re.search(pattern, said, re.IGNORECASE) is not None

    if refusal.status == 401:
        return key_needed(endpoint.url)
    if refusal.status == 404:
        return not_installed(model, endpoint)
    if says(_NO_MEMORY):
        return ModelUnavailable(
            msg("{model} is too large for the free memory: {reason}.", model=model, reason=said),
            msg("Close other programs, lower the context size, or choose a smaller model."),
        )
    if says(_TOO_LONG):
        return too_long(model)
    if says(_MALFORMED):
        return BadReply(
            msg("The model's reply was malformed: {reason}.", reason=said), msg("Try again.")
        )
    if says(_UNLOADABLE):
        return ModelUnavailable(
            msg(
                "The model server cannot use {model} for this: {reason}.", model=model, reason=said
            ),
            msg("Upgrade it, or choose another model."),
        )
    if refusal.status == 503:
        return OllamaUnavailable(
            msg("The model server is too busy."), msg("Wait for its other work, then try again.")
        )
    return refusal
