"""Every model call of a run: fitted to the window, counted, bounded and recorded."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from thrice.agent.execution.finished_steps import FinishedSteps
from thrice.agent.execution.meter import Meter
from thrice.agent.execution.recorder import Recorder
from thrice.agent.execution.replies import is_looping, joined
from thrice.errors import OllamaUnavailable, PromptTooLong, Stopped, ThriceError
from thrice.events import ModelCalled, Usage
from thrice.messages import msg
from thrice.models.base import Message, Model, ModelInfo, Reply, Request
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.text import estimate_tokens, words
from thrice.thinking import Mind, multiple_choice
from thrice.thinking.mind import TOKENS_PER_MESSAGE

Option = TypeVar("Option", bound=str)
_SHORTEST_REPLY = 64
_WORD_TOKENS = 3
_UNHEARD = 0.002  # the weight of an option that is not among the likeliest tokens
_MOST_CONTINUATIONS = 3
_GO_ON = "Go on exactly where you stopped."


class OutOfBudget(ThriceError):
    """The goal's time or tokens are spent."""


def tokens_in(messages: Sequence[Message]) -> int:
    return sum(estimate_tokens(_shown(message)) + TOKENS_PER_MESSAGE for message in messages)


class Caller:
    def __init__(
        self,
        model: Model,
        settings: Settings,
        recorder: Recorder,
        stop: StopSignal,
        meter: Meter,
        steps: FinishedSteps,
        spent: Usage,
    ) -> None:
        self.usage = spent
        self._meter, self._steps = meter, steps
        self._model = model
        self._info: ModelInfo | None = None
        self._settings = settings
        self._recorder = recorder
        self._stop = stop
        self._last_prompt = ""
        self._reading_speed: float | None = None
        self.start_goal()

    @property
    def info(self) -> ModelInfo:
        self._info = self._info or self._model.info()
        return self._info

    @property
    def mind(self) -> Mind:
        """For the thinking operations, whose calls then count as the run's."""
        return Mind(self.ask, self.info.name, self.info.context_tokens)

    @property
    def has_begun(self) -> bool:
        """Whether the model was asked anything."""
        return bool(self._last_prompt)

    @property
    def budget_left(self) -> tuple[int, float]:
        """The tokens and the seconds that the goal may still use."""
        return self._token_limit - self.usage.output_tokens, self._deadline - self._meter.now()

    def start_goal(self) -> None:
        self._deadline = self._meter.now() + self._settings.max_goal_seconds
        self._token_limit = self.usage.output_tokens + self._settings.max_output_tokens

    def ask(self, purpose: str, request: Request) -> Reply:
        self._stop.raise_if_set()
        safe = (replace(m, content=self._recorder.redacted(m.content)) for m in request.messages)
        request = replace(request, messages=tuple(safe))
        # The tools on offer may differ after a resume. A step that was taken stays taken.
        talk = [message for message in request.messages if message.role != "system"]
        given = (purpose, talk, request.prefill, request.temperature, request.seed)
        return self._steps.once(given, Reply, lambda: self._ask(purpose, request))

    def _ask(self, purpose: str, request: Request) -> Reply:
        self._meter.before_step()
        request = self._fitted(request)
        prompt = "\n\n".join(f"[{m.role}]\n{_shown(m)}" for m in request.messages)
        unread = estimate_tokens(prompt[_shared_length(prompt, self._last_prompt) :])
        is_first, self._last_prompt = not self._last_prompt, prompt
        if is_first and not self._model.is_loaded():
            self._recorder.phase("loading")
        else:
            self._recorder.phase("reading", self._reading_speed and unread / self._reading_speed)
        started = time.monotonic()
        reply = self._chat(request)
        if unread > 50 and reply.prompt_seconds:
            self._reading_speed = unread / reply.prompt_seconds
        self._account(purpose, prompt, reply, time.monotonic() - started)
        return reply

    def ask_to_the_end(self, purpose: str, request: Request) -> Reply:
        """A reply that was cut off for its length is continued."""
        reply = self.ask(purpose, request)
        for _ in range(_MOST_CONTINUATIONS):
            said = (*request.messages, Message("assistant", reply.text), Message("user", _GO_ON))
            is_full = tokens_in(said) + _SHORTEST_REPLY > self.info.context_tokens
            if not (reply.cut_off and reply.text) or is_looping(reply.text) or is_full:
                break
            if self.info.profile.continues_prefill and reply.prefilled == bool(request.prefill):
                more = self.ask(purpose, replace(request, prefill=reply.text))
            else:
                more = self.ask(purpose, replace(request, messages=said, prefill=""))
            text = more.text if more.prefilled else joined(reply.text, more.text)
            reply = replace(more, text=text, output_tokens=reply.output_tokens + more.output_tokens)
        return reply

    def weigh(
        self, purpose: str, messages: Sequence[Message], options: Sequence[Option]
    ) -> dict[Option, float]:
        """How likely the model is to answer with each word. No two may begin alike."""
        reply = self.ask(purpose, Request(tuple(messages), _WORD_TOKENS, probabilities=True))
        weights = dict.fromkeys(options, _UNHEARD)
        for token, probability in reply.first_choices or [(reply.text, 1)]:
            begun = "".join(words(token)[:1])
            if fitting := [option for option in options if begun and option.startswith(begun)]:
                weights[fitting[0]] += probability
        return {option: weight / sum(weights.values()) for option, weight in weights.items()}

    def choose(self, purpose: str, messages: Sequence[Message], options: Sequence[str]) -> str:
        """A constrained choice, which costs no call when there is only one option."""
        return multiple_choice.choose(self.mind, purpose, messages, options)

    def _fitted(self, request: Request) -> Request:
        tokens_left = self._token_limit - self.usage.output_tokens
        if tokens_left <= 0:
            raise self._spent(
                msg("{tokens:,} tokens", tokens=self._settings.max_output_tokens),
                "max_output_tokens",
            )
        if self._meter.now() >= self._deadline:
            raise self._out_of_time()
        room = self.info.context_tokens - tokens_in(request.messages)
        if room < min(request.max_tokens, _SHORTEST_REPLY):
            raise PromptTooLong(
                msg(
                    "The goal does not fit the model's window of {most:,} tokens.",
                    most=self.info.context_tokens,
                ),
                msg("Shorten it, put long text into a file, or raise the setting context_tokens."),
            )
        think = request.think and self._settings.thinking and self.info.can_think
        return replace(
            request,
            think=think,
            stop_at=() if think else request.stop_at,  # they would fire inside the thinking
            max_tokens=min(request.max_tokens, room, tokens_left),
        )

    def _chat(self, request: Request) -> Reply:
        pieces: list[str] = []

        def show(text: str) -> None:
            if not pieces:
                self._recorder.phase("writing")
            pieces.append(text)
            self._recorder.stream(text)
            if len(pieces) % 20 == 0 and is_looping("".join(pieces)):
                stop.set()

        seconds_left = self._deadline - self._meter.now()
        try:
            with self._stop.limited_to(seconds_left, self._out_of_time()) as stop:
                return self._model.chat(request, stop, show)
        except (Stopped, OutOfBudget) as error:
            if not self._stop.is_set and is_looping(text := "".join(pieces)):
                return Reply(text, cut_off=True, output_tokens=len(pieces))
            if isinstance(error, Stopped):
                raise
            # Not one word in most of the goal's time is an outage, and says nothing of the task.
            writes_unseen = request.think or request.tools
            if pieces or writes_unseen or seconds_left < self._settings.max_goal_seconds / 2:
                raise
            raise OllamaUnavailable(
                msg(
                    "Ollama sent nothing for {seconds_left:.0f} seconds.", seconds_left=seconds_left
                ),
                msg(
                    "Restart it. On a slow computer,"
                    " choose a smaller model or raise max_goal_seconds."
                ),
            ) from None

    def _account(self, purpose: str, prompt: str, reply: Reply, seconds: float) -> None:
        self.usage = self.usage.with_call(reply.prompt_tokens, reply.output_tokens)
        said = _shown(Message("assistant", reply.text, reply.tool_calls))
        timed = reply.output_tokens >= 8 and reply.output_seconds > 0
        self._recorder.record(
            ModelCalled(
                purpose=purpose,
                prompt_id=self._recorder.keep_prompt(f"{prompt}\n\n[reply]\n{said}"),
                prompt_tokens=reply.prompt_tokens,
                output_tokens=reply.output_tokens,
                seconds=seconds,
                tokens_per_second=reply.output_tokens / reply.output_seconds if timed else None,
            )
        )

    def _out_of_time(self) -> OutOfBudget:
        return self._spent(
            msg("{seconds:g} seconds", seconds=self._settings.max_goal_seconds), "max_goal_seconds"
        )

    @staticmethod
    def _spent(budget: str, setting: str) -> OutOfBudget:
        return OutOfBudget(
            msg("The goal used up its {budget}.", budget=budget),
            msg("Split it, or raise the setting {setting}.", setting=setting),
        )


def _shared_length(first: str, second: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _shown(message: Message) -> str:
    calls = [
        f"{call.name}({json.dumps(call.arguments, ensure_ascii=False)})"
        for call in message.tool_calls
    ]
    return "\n".join([message.content, *calls])
