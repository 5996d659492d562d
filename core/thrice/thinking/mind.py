"""What every thinking operation works with: a way to ask, notes, and bounded retries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from thrice.errors import BadReply, InputError, PromptTooLong
from thrice.messages import msg
from thrice.models.base import Message, Reply, Request
from thrice.text import estimate_tokens
from thrice.thinking.prompts import wording

T = TypeVar("T")
Ask = Callable[[str, Request], Reply]  # the call's purpose, and the request

TRIES = 3
_WARMER = 0.5  # the same prompt at the same temperature gives the same bad reply
TOKENS_PER_MESSAGE = 6


@dataclass(frozen=True)
class Mind:
    ask: Ask
    name: str  # the model's
    context_tokens: int
    recall: Callable[[str], Sequence[str]] = lambda _: ()

    def turn(self, text: str, about: str) -> Message:
        """The user's turn, after whatever memory holds `about` the matter."""
        if notes := self.recall(about):
            text = f"{wording('notes', notes=bullets(notes))}\n\n{text}"
        return Message("user", text)

    def require_room(self, request: Request) -> None:
        read = sum(estimate_tokens(m.content) + TOKENS_PER_MESSAGE for m in request.messages)
        if read + request.max_tokens > self.context_tokens:
            raise PromptTooLong(
                msg(
                    "The text does not fit the model's window of {tokens:,} tokens.",
                    tokens=self.context_tokens,
                ),
                msg("Summarize or split it, or raise the setting context_tokens."),
            )

    def until_usable(
        self,
        purpose: str,
        request: Request,
        read: Callable[[Reply], T],
        wanted: str,
        tries: int = TRIES,
    ) -> T:
        """`read` raises `ValueError` or `BadReply` for a reply that it cannot use."""
        for number in range(tries):
            warmth = request.temperature + _WARMER * bool(number)
            again = replace(request, temperature=warmth, seed=request.seed + number)
            try:
                return read(self.ask(purpose, again))
            except (BadReply, ValueError):
                continue
        raise BadReply(
            msg("{name} did not answer with {wanted}.", name=self.name, wanted=wanted),
            msg("Try again, or choose another model."),
        )


def bullets(texts: Sequence[str]) -> str:
    return "\n".join(f"- {one_line(text)}" for text in texts)


def one_line(text: str) -> str:
    return " ".join(text.split())


def require_text(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(msg("The {what} is empty.", what=what), msg("Give some text."))
    return text.strip()


def require_texts(texts: Sequence[str], what: str) -> list[str]:
    """Without blanks and repeats. One string is one text, not its letters."""
    given = [texts] if isinstance(texts, str) else texts
    if not (kept := list(dict.fromkeys(text for text in given if text.strip()))):
        raise InputError(f"There are no {what}.", "Give at least one.")
    return kept


def require_between(number: int, least: int, most: int, what: str) -> None:
    if not least <= number <= most:
        raise InputError(f"{number} cannot be used as {what}.", f"Choose {least} to {most:,}.")
