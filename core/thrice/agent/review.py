"""The model's opinion of a text, from one angle at a time."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from thrice.agent.desk import Desk
from thrice.agent.prompts import prompt
from thrice.documents import split_text
from thrice.errors import BadReply
from thrice.events import SuggestionMade
from thrice.models.base import Message, Request

CODE_ANGLES = ("correctness", "edge cases", "security", "clarity")
PROSE_ANGLES = ("correctness", "clarity")
_SHORTEST_QUOTE = 4


@dataclass(frozen=True)
class Piece:
    """A part of a file or an answer that fits into one prompt."""

    text: str
    path: str | None = None
    line: int | None = None


class _Finding(BaseModel):
    quote: str = Field(max_length=120)
    problem: str = Field(max_length=300)


class _Findings(BaseModel):
    findings: list[_Finding] = Field(max_length=2)


def pieces_of(desk: Desk, text: str, path: str | None) -> list[Piece]:
    tokens = desk.caller.info.context_tokens // 4
    return [Piece(part.text, path, part.line) for part in split_text(text, tokens, path or "")]


class Reviewer:
    def __init__(self, desk: Desk, purpose: str = "") -> None:
        self.suggestions: list[SuggestionMade] = []
        self._desk = desk
        self._purpose = purpose

    def review(self, piece: Piece, angle: str) -> list[SuggestionMade]:
        """New findings only, and only those whose quotation is in the text."""
        before, dropped = len(self.suggestions), 0
        for finding in self._findings(piece, angle):
            quoted = locate(finding.quote, piece.text)
            if (
                not quoted
                or finding.problem.strip().rstrip(".") in piece.text
                or self._is_known(piece, quoted[0], finding)
            ):
                dropped += 1
                continue
            offset = piece.text.count("\n", 0, quoted.start())
            suggestion = SuggestionMade(
                goal=self._desk.recorder.goal,
                angle=angle,
                quote=quoted[0],
                text=finding.problem.strip(),
                path=piece.path,
                line=piece.line + offset if piece.path and piece.line else None,
            )
            self.suggestions.append(suggestion)
            self._desk.recorder.record(suggestion)
        note = f"Dropped as repeated or not in the text: {dropped}" if dropped else ""
        self._desk.recorder.step(f"Reviewed {piece.path or 'the text'} for {angle}", output=note)
        return self.suggestions[before:]

    def _findings(self, piece: Piece, angle: str) -> Iterator[_Finding]:
        # The text comes first, so that the next angle finds it in the prompt cache.
        task = prompt("review", text=piece.text, purpose=self._purpose, angle=angle)
        request = Request((Message("user", task),), 300, schema=_Findings.model_json_schema())
        try:
            listed = json.loads(self._desk.caller.ask("review", request).text)["findings"]
            yield from _Findings(findings=listed[:2]).findings
        except (BadReply, ValidationError, ValueError, LookupError, TypeError):
            self._desk.recorder.step(f"The review for {angle} could not be read", ok=False)

    def _is_known(self, piece: Piece, quote: str, finding: _Finding) -> bool:
        return any(
            (known.path == piece.path and (quote in known.quote or known.quote in quote))
            or known.text.casefold() == finding.problem.strip().casefold()
            for known in self.suggestions
        )


def locate(quote: str, text: str) -> re.Match[str] | None:
    """Where the quotation is, however it is spaced."""
    if len(quote.strip()) < _SHORTEST_QUOTE:
        return None
    return re.search(r"\s+".join(map(re.escape, quote.split())), text)
