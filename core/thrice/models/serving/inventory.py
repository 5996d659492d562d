"""The server's models: which there are, which one a run takes, and with how large a window."""

import os
from contextlib import suppress

from thrice.errors import ModelUnavailable
from thrice.messages import msg
from thrice.models.fit.hardware import LARGEST_CONTEXT, LEAST_CONTEXT, USUAL_CONTEXT, Fit
from thrice.models.serving.chat import ChatApi
from thrice.models.serving.installed import InstalledModel, is_named
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.ollama_api import OllamaApi
from thrice.models.serving.openai_api import OpenAiApi
from thrice.models.serving.server_errors import explain_refusal
from thrice.models.serving.transport import Refused
from thrice.settings import Machine
from thrice.stopping import StopSignal


def default_model() -> str | None:
    return os.environ.get("THRICE_MODEL") or Machine.current().model


class Inventory:
    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._ollama, self._openai = OllamaApi(server), OpenAiApi(server)

    def api(self, stop: StopSignal | None = None) -> ChatApi:
        return self._ollama if self._server.endpoint(stop).kind == "Ollama" else self._openai

    def all(self, stop: StopSignal | None = None) -> list[InstalledModel]:
        """The local models. One damaged model does not hide the others."""
        models = []
        for name in sorted(self.api(stop).names(stop)):
            with suppress(ModelUnavailable, Refused):
                models.append(self.get(name, stop))
        return models

    def get(self, name: str, stop: StopSignal | None = None) -> InstalledModel:
        try:
            return self.api(stop).model(name, stop)
        except Refused as refusal:
            raise explain_refusal(refusal, name, self._server.endpoint(stop)) from None

    def has(self, name: str) -> bool:
        return any(is_named(each, name) for each in self.api().names(None))

    def for_chat(
        self, name: str | None, context_tokens: int | None, stop: StopSignal | None = None
    ) -> InstalledModel:
        """The named model, else the default, else the best that is installed."""
        name = name or default_model()
        model = self.get(name, stop) if name else self.best(context_tokens, stop)
        if not model.can_chat:
            raise ModelUnavailable(
                msg("{model} cannot write text.", model=model.name),
                msg("Choose another from `thrice models list`."),
            )
        return model

    def best(self, context_tokens: int | None, stop: StopSignal | None = None) -> InstalledModel:
        """One that the user has loaded, else the largest that runs well here, else the smallest."""
        models = sorted((m for m in self.all(stop) if m.can_chat), key=lambda m: m.size)
        if not models and (endpoint := self._server.endpoint(stop)).kind != "Ollama":
            raise ModelUnavailable(
                msg("The server at {url} has no language model.", url=endpoint.url),
                msg("Load one in that program."),
            )
        if not models:
            raise ModelUnavailable(
                msg("No language model is installed."), msg("Run `thrice setup`.")
            )
        loaded = [model for model in models if model.fixed_context]
        if loaded or not self._server.is_local():
            return (loaded or models)[-1]
        hardware, context = self._server.hardware(), context_tokens or LEAST_CONTEXT
        brisk = [m for m in models if hardware.runs_well(m.memory_needed(context))]
        return brisk[-1] if brisk else models[0]

    def window(self, model: InstalledModel, context_tokens: int | None) -> int:
        """The setting, or else what suits the model and this computer."""
        if context_tokens:
            return model.window(context_tokens)
        if model.fixed_context:
            return model.window(LARGEST_CONTEXT)
        if not model.size:  # the server tells nothing, so this is the least that it may have
            return model.window(LEAST_CONTEXT)
        if not self._server.is_local():
            return model.window(USUAL_CONTEXT)
        return model.window(self._server.hardware().context_for(model.memory_needed))

    def fit(self, model: InstalledModel, context_tokens: int | None) -> Fit | None:
        """None unless Thrice will have the model loaded, on this computer."""
        if model.fixed_context or not model.size or not self._server.is_local():
            return None
        return self._server.hardware().fit(model.memory_needed(self.window(model, context_tokens)))
