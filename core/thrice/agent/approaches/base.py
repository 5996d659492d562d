"""An approach is one way to make an attempt: a function from a brief to a draft."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import prompt
from thrice.documents import Decoded, decode_text
from thrice.errors import BadReply
from thrice.events import CheckResult
from thrice.models.base import Message, Request
from thrice.text import cut_middle
from thrice.workspace import Outcome

_FINDING_TOKENS = 90


@dataclass(frozen=True)
class Draft:
    """What an attempt produced, besides its changes to the scratch copy."""

    answer: str = ""
    script: str = ""
    outcome: Outcome | None = None
    sources: tuple[str, ...] = ()  # the texts that the answer's figures must come from
    may_change: tuple[str, ...] = ()
    results: tuple[CheckResult, ...] = ()  # of checks that only this approach can make
    suspicions: tuple[CheckResult, ...] = ()  # signs of a mistake that prove nothing
    doubts: tuple[str, ...] = ()
    rules: tuple[CheckResult, ...] = ()  # of the checks that the user's rules imply

    @property
    def slips(self) -> tuple[CheckResult, ...]:
        return tuple(result for result in self.rules if not result.passed)


@dataclass(frozen=True)
class Turn:
    temperature: float
    seed: int
    use: int = 0  # how often this approach was tried before
    findings: tuple[CheckResult, ...] = ()  # of the attempt before

    @property
    def feedback(self) -> str:
        lines = [
            f"- {cut_middle(finding.happened, _FINDING_TOKENS)}" for finding in self.findings[:2]
        ]
        return prompt("feedback", findings="\n".join(lines)) if lines else ""

    def request(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        prefill: str = "",
        stop_at: tuple[str, ...] = (),
    ) -> Request:
        return Request(
            tuple(messages),
            max_tokens,
            self.temperature,
            self.seed,
            stop_at,
            think=True,
            prefill=prefill,
        )


@dataclass(frozen=True)
class Approach:
    name: str
    attempt: Callable[[RunContext, Brief, Turn], Draft]
    temperature: float = 0  # of its first use
    once: bool = False  # it asks no model, so it would only agree with itself
    rescue: bool = False  # it is tried only while every attempt has failed


def implausible(sign: str) -> tuple[CheckResult, ...]:
    return (verdict("The result is plausible", sign),)


def save(run: RunContext, brief: Brief, path: str, text: str) -> None:
    """Write text as the file had it: same encoding, line ends and last line end."""
    before = brief.folder.content(path)
    old = decode_text(before, path) if before else Decoded("\n")
    ending = old.text[len(old.text.rstrip("\n")) :]
    content = old.encode(text.rstrip("\n") + ending)
    try:
        file = run.workspace.resolve(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise BadReply(f"{path} cannot be written: {error.strerror}.") from error
    if content == before:
        run.recorder.step(f"Left {path} as it was", output=text)
    else:
        run.recorder.step(f"{'Edited' if before else 'Wrote'} {path}", output=text)
