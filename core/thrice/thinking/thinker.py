"""The thinking operations, as methods."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Protocol, TypedDict, Unpack

from thrice.errors import InputError
from thrice.memory import SHARED, Memory
from thrice.messages import msg
from thrice.models.base import Model, Reply, Request
from thrice.progress import OnProgress, ignore_progress
from thrice.stopping import StopSignal
from thrice.thinking import concluding, deducing, multiple_choice, refining, summarizing
from thrice.thinking.concluding import Inference
from thrice.thinking.deducing import Step
from thrice.thinking.mind import Mind
from thrice.thinking.refining import Refinement, TextCheck


class ThinkOptions(TypedDict, total=False):
    memory: bool  # show the model what memory holds on the matter; off by default
    namespace: str | None
    stop: StopSignal | None
    background: bool  # wait behind the user's calls
    on_reply: Callable[[Reply], None]  # sees each reply with its cost, and may raise to end


class KeyGuard(Protocol):
    def redact(self, text: str) -> str: ...

    def restore(self, text: str, original: str) -> str: ...


class Thinker:
    """A bad reply is asked for again, twice at most, and then raises `BadReply`."""

    model: Model
    memory: Memory
    namespace: str
    _keys: KeyGuard | None = None

    def __init__(
        self,
        model: Model,
        memory: Memory | None = None,
        namespace: str = SHARED,
        keys: KeyGuard | None = None,
    ) -> None:
        self.model, self.namespace, self._keys = model, namespace, keys
        if memory is not None:
            self.memory = memory

    def refine(
        self,
        text: str,
        wish: str = "",
        *,
        angles: Sequence[str] | None = None,
        check: TextCheck | None = None,
        rounds: int = 3,
        **options: Unpack[ThinkOptions],
    ) -> Refinement:
        """Rewrite `text` for a `wish`, for what `check` returns about it, and for the model's own
        findings from each of `angles`. With neither wish nor check, the angle is clarity."""
        if angles is None:
            angles = () if wish.strip() or check else ("clarity",)
        angles = [angles] if isinstance(angles, str) else angles
        return refining.refine(self.mind(**options), text, wish, angles, check, rounds)

    def abstract(
        self,
        examples: Sequence[str],
        about: str = "",
        *,
        limit: int = 3,
        **options: Unpack[ThinkOptions],
    ) -> list[str]:
        """At least one general rule that the examples follow. Nothing is stored."""
        return concluding.abstract(self.mind(**options), examples, about, limit)

    def infer(
        self,
        facts: Sequence[str],
        about: str = "",
        *,
        limit: int = 3,
        **options: Unpack[ThinkOptions],
    ) -> list[Inference]:
        """New candidate facts, each with its premises. There may be none. Nothing is stored."""
        return concluding.infer(self.mind(**options), facts, about, limit)

    def summarize(
        self, text: str, tokens: int = 200, *, focus: str = "", **options: Unpack[ThinkOptions]
    ) -> str:
        """At most `tokens` long. A text that fits already comes back as it is."""
        return summarizing.summarize(self.mind(**options), text, tokens, focus)

    def condition(self, question: str, context: str = "", **options: Unpack[ThinkOptions]) -> bool:
        """Whether the answer is yes."""
        return multiple_choice.condition(self.mind(**options), question, context)

    def select(
        self,
        question: str,
        choices: Sequence[str],
        context: str = "",
        **options: Unpack[ThinkOptions],
    ) -> str:
        """One of `choices`, exactly as it was given."""
        return multiple_choice.select(self.mind(**options), question, choices, context)

    def deduce(
        self,
        goal: str,
        context: str = "",
        *,
        depth: int = deducing.DEPTH,
        calls: int = deducing.CALLS,
        on_progress: OnProgress = ignore_progress,
        **options: Unpack[ThinkOptions],
    ) -> Step:
        """The goal as the root of a tree of steps, with `depth` levels below it at most."""
        return deducing.deduce(self.mind(**options), goal, context, depth, calls, on_progress)

    def mind(self, **options: Unpack[ThinkOptions]) -> Mind:
        """The model and the memory, as the functions of this package take them."""
        if unknown := options.keys() - ThinkOptions.__annotations__.keys():
            known = ", ".join(ThinkOptions.__annotations__)
            raise InputError(
                f"There is no option {min(unknown)!r}.",
                msg("Choose from: {choices}.", choices=known),
            )
        model, stop = self.model, options.get("stop") or StopSignal()
        if options.get("memory") and not hasattr(self, "memory"):
            raise InputError("This thinker has no memory.", "Give it one when you make it.")

        def ask(_purpose: str, request: Request) -> Reply:
            stop.raise_if_set()
            request = replace(request, background=options.get("background", False))
            reply = _chat(model, request, stop, self._keys)
            if on_reply := options.get("on_reply"):
                on_reply(reply)
            return reply

        @cache
        def recall(query: str) -> list[str]:
            if not options.get("memory"):
                return []
            namespace = options.get("namespace") or self.namespace
            return [each.entry.text for each in self.memory.for_prompt(query, namespace, stop=stop)]

        return Mind(ask, model.name, model.info().context_tokens, recall)


def _chat(model: Model, request: Request, stop: StopSignal, keys: KeyGuard | None) -> Reply:
    """The model sees labels in place of keys, and the caller gets the keys back."""
    if keys is None:
        return model.chat(request, stop, lambda _: None)
    safe = tuple(replace(each, content=keys.redact(each.content)) for each in request.messages)
    schema = request.schema
    if schema and "enum" in schema:
        schema = schema | {"enum": [*map(keys.redact, schema["enum"])]}
    reply = model.chat(replace(request, messages=safe, schema=schema), stop, lambda _: None)
    original = "\n".join(each.content for each in request.messages)
    return replace(reply, text=keys.restore(reply.text, original))
