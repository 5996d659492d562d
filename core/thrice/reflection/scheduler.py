"""When a pass is due, and the thread that starts it once the user is idle."""

import logging
import threading
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from thrice.reflection.records import Pass, Trigger
from thrice.reflection.scores.scoring import Scores
from thrice.settings import Settings

_log = logging.getLogger(__name__)


def due(scores: Scores, passes: Sequence[Pass], settings: Settings) -> Trigger | None:
    """The journal is the queue, so the runs of a command that has exited count too."""
    if not settings.reflect:
        return None
    scores.catch_up()
    last = next((each.at for each in passes if each.ending not in ("gave_way", "stopped")), None)
    fresh = scores.where("at > ?", last.isoformat() if last else "")
    whole = [(run_id, run) for run_id, _, run in fresh if not run.interrupted]
    if any(scores.score(*each).total < settings.reflect_below for each in whole):
        return "low_score"
    if len(whole) >= settings.reflect_every_runs:
        return "runs"
    since = last or (fresh[-1][1] if fresh else None)
    if since and (whole or scores.where("NOT reflected")):
        hours = (datetime.now(UTC) - since) / timedelta(hours=1)
        return "interval" if hours >= settings.reflect_every_hours else None
    return None


class Idler:
    """Calls `work` whenever `seconds` have gone by without a `disturb`."""

    def __init__(self, work: Callable[[], object], seconds: float) -> None:
        self._work, self._seconds = work, seconds
        self._disturbed, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._wait, name="reflection", daemon=True)
        self._thread.start()

    def disturb(self) -> None:
        self._disturbed.set()

    def close(self) -> None:
        self._closed = True
        self.disturb()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _wait(self) -> None:
        while not self._closed:
            if self._disturbed.wait(self._seconds):
                self._disturbed.clear()
                continue
            try:
                self._work()
            except Exception:
                _log.warning("Reflection could not start.", exc_info=True)
