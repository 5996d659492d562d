"""A run's stored events as server-sent events. They come from the journal, so a client can pick
up after any `seq`, and can follow a run of another process."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable

from thrice.journal import Journal
from thrice.messages import TEMPLATES

_POLL_SECONDS = 0.1
_QUIET_SECONDS = 15  # a small model can read for minutes, and clients time out
# JSON may hold these as they are, and some readers end a line at them.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


async def event_stream(
    journal: Journal, run_id: str, after: int, closing: Callable[[], bool]
) -> AsyncIterator[str]:
    """It ends once the run has, and all that is stored has been sent."""
    spoke_at = time.monotonic()
    while True:
        is_last = closing()
        running, events = await asyncio.to_thread(_news, journal, run_id, after)
        for seq, kind, body in events:
            after, spoke_at = seq, time.monotonic()
            yield f"id: {seq}\nevent: {kind}\ndata: {body.translate(_LINE_ENDS)}\n\n"
        if is_last or not running:
            return
        if time.monotonic() - spoke_at > _QUIET_SECONDS:
            spoke_at = time.monotonic()
            await asyncio.to_thread(journal.close_abandoned_runs)
            yield ": still running\n\n"
        await asyncio.sleep(_POLL_SECONDS)


def _news(journal: Journal, run_id: str, after: int) -> tuple[bool, list[tuple[int, str, str]]]:
    """The state is read first: a run that had ended by then has no event still to come."""
    query = journal.database.query
    running = query("SELECT 1 FROM runs WHERE id = ? AND status IS NULL", [run_id])
    rows = query(
        "SELECT seq, type, iif(json_valid(body), json_remove(body, ?), body)"
        " FROM events WHERE run_id = ? AND seq > ? ORDER BY seq",
        [f"$.{TEMPLATES}", run_id, after],  # they serve only the window's translations
    )
    return bool(running), [(seq, kind, body) for seq, kind, body in rows]
