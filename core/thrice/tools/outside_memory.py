"""A program's own store, recalled from beside Thrice's memory."""

import hashlib
from collections import deque
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Protocol

from thrice.errors import ThriceError
from thrice.memory import SHARED, Entry, EntrySource, Memory, Recalled
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.text import cut_middle, estimate_tokens, storable
from thrice.tools.waiting import in_a_line

_MOST_IN_A_PROMPT = 5
_MOST_KEPT = 1000  # of the texts last found, for `get`


class MemorySource(Protocol):
    def search(self, query: str, namespace: str, limit: int) -> Iterable[str]:
        """The texts that are relevant, the best first."""


class JoinedMemory(Memory):
    """The program's texts come first, and never become entries of Thrice's own."""

    def __init__(self, *arguments: Any, source: MemorySource) -> None:
        super().__init__(*arguments)
        self._source = source
        self._shown: deque[Entry] = deque(maxlen=_MOST_KEPT)

    def get(self, entry_id: str) -> Entry | None:
        shown = (entry for entry in reversed(self._shown.copy()) if entry.id == entry_id)
        return next(shown, None) or super().get(entry_id)

    def recall(self, query: str, namespace: str = SHARED, limit: int = 10) -> list[Entry]:
        own = super().recall(query, namespace, limit)
        return [*self._outside(query, namespace, limit), *own][: max(limit, 0)]

    def for_prompt(
        self,
        query: str,
        namespace: str = SHARED,
        tokens: int | None = None,
        threshold: float | None = None,
        stop: StopSignal | None = None,
        *more: Any,
        **options: Any,
    ) -> list[Recalled]:
        budget = self.settings.recall_tokens if tokens is None else tokens
        share = budget * 2 // 3  # the user's corrections still need room
        found: list[Recalled] = []
        for entry in self._outside(query, namespace, _MOST_IN_A_PROMPT) if share > 0 else ():
            text = entry.text if found else cut_middle(entry.text, share)
            if (share := share - estimate_tokens(text)) < 0:
                break
            budget -= estimate_tokens(text)
            shown = entry.model_copy(update={"text": text})
            found.append(Recalled(entry=shown, relevance=1, why=msg("from the program's memory")))
        return found + super().for_prompt(
            query, namespace, budget, threshold, stop, *more, **options
        )

    def _outside(self, query: str, namespace: str, limit: int) -> list[Entry]:
        try:
            found = islice(self._source.search(query, namespace, limit), max(limit, 0))
            texts = [storable(text) for text in found if text.strip()]
        except Exception as error:
            raise ThriceError(
                msg("The program's memory failed: {error}.", error=in_a_line(error)),
                msg("Correct its search method."),
            ) from error
        entries = [_entry(text, namespace) for text in texts]
        self._shown.extend(entries)
        return entries


def _entry(text: str, namespace: str) -> Entry:
    now = datetime.now(UTC)
    return Entry(
        id=f"outside-{hashlib.sha256(text.encode()).hexdigest()[:12]}",
        text=text,
        kind="fact",
        state="active",
        namespace=namespace,
        source=EntrySource(),
        created_at=now,
        updated_at=now,
        details={"outside": True},
    )
