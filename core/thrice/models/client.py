"""A language model on a server, asked in the way that suits it."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from thrice.errors import BadReply, ModelUnavailable
from thrice.messages import msg
from thrice.models.base import Message, ModelInfo, Profile, Reply, Request
from thrice.models.profiles.driven import stored_profile
from thrice.models.serving.chat import Call, ReplyBuilder
from thrice.models.serving.installed import InstalledModel, Placement
from thrice.models.serving.inventory import Inventory, default_model
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import explain_refusal
from thrice.models.serving.transport import Refused
from thrice.stopping import StopSignal
from thrice.text import storable

THINKING_TOKENS = 2048
BUSY_SECONDS = 1.0


class ServedModel:
    def __init__(
        self,
        server: ModelServer,
        name: str | None,
        context_tokens: int | None,
        profile: Profile | None = None,
    ) -> None:
        """A test drive gives a `profile`, in place of what is known of the model."""
        self._server = server
        self._inventory = Inventory(server)
        self._wanted = name and storable(name)
        self._picked: str | None = None
        self._context_tokens = context_tokens
        self._assumed = profile
        self._seen_thinking: set[str] = set()  # the digests of models that did so unasked
        self._calls: list[StopSignal] = []

    @property
    def name(self) -> str:
        """Asks no server, so with no default it is empty until the first call has picked one."""
        return self._wanted or default_model() or self._picked or ""

    def info(self) -> ModelInfo:
        model = self._model()
        profile = self._profile(model)
        return ModelInfo(
            name=model.name,
            digest=model.digest,
            context_tokens=self._window(model),
            billions=model.billions,
            has_tools="tools" in model.capabilities or profile.calls_tools,
            can_think=model.can_think,
            profile=profile,
        )

    def placement(self) -> Placement | None:
        """Known only while the model is loaded."""
        return self._inventory.api().placement(self._model().name)

    def is_loaded(self) -> bool:
        """Ollama would load it afresh for another window, so that does not count."""
        model = self._model()
        placement = self._inventory.api().placement(model.name)
        windows = (0, model.fixed_context, self._window(model))
        return placement is not None and placement.context_tokens in windows

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        if request.schema and request.tools:
            raise ValueError("A schema's grammar would prevent every tool call.")
        call = StopSignal()
        self._calls.append(call)
        try:
            with stop.interrupting(call.set), self._server.queue.take(request.background, call):
                return self._chat(self._model(call), request, call, on_text)
        except Refused as refusal:
            raise explain_refusal(refusal, self.name, self._server.endpoint()) from None
        finally:
            self._calls.remove(call)

    def close(self) -> None:
        """Stops the calls that are running or waiting."""
        for call in list(self._calls):
            call.set()

    def _model(self, stop: StopSignal | None = None) -> InstalledModel:
        try:
            model = self._inventory.for_chat(self.name, self._context_tokens, stop)
        except ModelUnavailable:
            self._picked = None
            raise
        self._picked = model.name
        return model

    def _window(self, model: InstalledModel) -> int:
        return self._inventory.window(model, self._context_tokens)

    def _profile(self, model: InstalledModel) -> Profile:
        profile = self._assumed or stored_profile(self._server, model.digest) or model.profile
        if model.digest in self._seen_thinking:
            return replace(profile, always_thinks=True)
        return profile

    def _chat(
        self,
        model: InstalledModel,
        request: Request,
        stop: StopSignal,
        on_text: Callable[[str], None],
    ) -> Reply:
        profile = self._profile(model)
        call = _fitted(request, model, profile, self._window(model))
        reply = self._send(call, stop, on_text)
        if reply.thinking.strip() and not (call.request.think or profile.always_thinks):
            self._seen_thinking.add(model.digest)
            if reply.cut_off and not reply.text:  # it had been given no room for that
                return self._chat(model, request, stop, on_text)
        if request.schema and not reply.cut_off:
            return replace(reply, text=_json_in(reply.text, is_whole=profile.follows_schema))
        return reply

    def _send(self, call: Call, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        api, prefill = self._inventory.api(stop), call.request.prefill
        try:
            return api.chat(call, ReplyBuilder(prefill, on_text), stop)
        except Refused as refusal:
            if refusal.status != 503:
                raise
        stop.wait(BUSY_SECONDS)
        return api.chat(call, ReplyBuilder(prefill, on_text), stop)


def _fitted(request: Request, model: InstalledModel, profile: Profile, window: int) -> Call:
    """The request without what this model cannot take, and with room for its thinking."""
    think = model.can_think and (
        request.think or (bool(request.schema) and model.thinks_before_schema)
    )
    thinks = think or profile.always_thinks
    # A grammar starts afresh, and thinking and tool calls come before the answer's text.
    is_plain = not (thinks or request.schema or request.tools)
    prefill = request.prefill if is_plain and profile.continues_prefill else ""
    messages = request.messages
    if request.schema and not profile.follows_schema:
        shape = f"Reply with only JSON that fits this schema:\n{json.dumps(request.schema)}"
        *earlier, last = messages
        if last.role == "user":
            messages = (*earlier, replace(last, content=f"{last.content}\n\n{shape}"))
        else:
            messages = (*messages, Message("user", shape))
    fitted = replace(
        request,
        messages=messages,
        max_tokens=min(max(1, request.max_tokens) + thinks * THINKING_TOKENS, window),
        think=think,
        prefill=prefill,
        stop_at=request.stop_at if prefill else (),
        probabilities=request.probabilities and profile.gives_probabilities,
    )
    return Call(model, fitted, window)


def _json_in(text: str, is_whole: bool) -> str:
    """A model that no grammar holds puts a fence or a sentence around its JSON."""
    with suppress(ValueError):
        json.loads(text, strict=False)
        return text
    if not is_whole and (start := text.find("{")) >= 0:
        with suppress(ValueError):
            return text[start : json.JSONDecoder(strict=False).raw_decode(text, start)[1]]
    raise BadReply(
        msg("The model's reply is not the JSON that it was asked for."),
        msg("Try again, or choose another model."),
    )
