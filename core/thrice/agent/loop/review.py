"""The model's opinion of a text, from one angle at a time."""

from dataclasses import dataclass

from thrice.agent.execution.context import RunContext
from thrice.documents import split_text
from thrice.errors import BadReply
from thrice.events import SuggestionMade
from thrice.messages import msg
from thrice.thinking.refining import Critique, criticise

CODE_ANGLES = (msg("correctness"), msg("edge cases"), msg("security"), msg("clarity"))
PROSE_ANGLES = (msg("correctness"), msg("clarity"))


@dataclass(frozen=True)
class Piece:
    """A part of a file or an answer that fits into one prompt."""

    text: str
    path: str | None = None
    line: int | None = None


def pieces_of(run: RunContext, text: str, path: str | None) -> list[Piece]:
    tokens = run.caller.info.context_tokens // 4
    return [Piece(part.text, path, part.line) for part in split_text(text, tokens, path or "")]


class Reviewer:
    def __init__(self, run: RunContext, purpose: str = "") -> None:
        self.suggestions: list[SuggestionMade] = []
        self._run = run
        self._purpose = purpose

    def review(self, piece: Piece, angle: str) -> list[SuggestionMade]:
        """New findings only, and only those whose quotation is in the text."""
        before = len(self.suggestions)
        try:
            found, dropped = criticise(self._run.caller.mind, piece.text, self._purpose, angle, 1)
        except BadReply:
            found, dropped = [], 0
            self._run.recorder.step(
                msg("The review for {angle} could not be read", angle=angle), ok=False
            )
        for finding in found:
            if self._is_known(piece, finding):
                dropped += 1
                continue
            offset = piece.text.count("\n", 0, finding.offset)
            suggestion = SuggestionMade(
                goal=self._run.recorder.goal,
                angle=angle,
                quote=finding.quote,
                text=finding.problem.strip(),
                path=piece.path,
                line=piece.line + offset if piece.path and piece.line else None,
            )
            self.suggestions.append(suggestion)
            self._run.recorder.record(suggestion)
        note = (
            msg("Dropped as repeated or not in the text: {count}", count=dropped) if dropped else ""
        )
        reviewed = piece.path or msg("the text")
        self._run.recorder.step(
            msg("Reviewed {reviewed} for {angle}", reviewed=reviewed, angle=angle), output=note
        )
        return self.suggestions[before:]

    def _is_known(self, piece: Piece, finding: Critique) -> bool:
        quote = finding.quote
        return any(
            (known.path == piece.path and (quote in known.quote or known.quote in quote))
            or known.text.casefold() == finding.problem.strip().casefold()
            for known in self.suggestions
        )
