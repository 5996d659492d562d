"""A run as its caller sees it: events to iterate, a result to wait for, and ways to steer."""

import threading
from collections.abc import Callable, Iterator

from thrice.agent.execution.inbox import Inbox
from thrice.agent.execution.recorder import Publish
from thrice.events import Event, InputRequested, RunFinished
from thrice.stopping import StopSignal

Work = Callable[[Publish, StopSignal, Inbox], None]


class Run:
    """The work starts at once, on a thread of its own. Each iteration sees every event."""

    def __init__(self, run_id: str, work: Work) -> None:
        self.id = run_id
        self._stop = StopSignal()
        self._inbox = Inbox()
        self._events: list[Event] = []
        self._changed = threading.Condition()
        self._ended = False
        self._error: BaseException | None = None
        threading.Thread(target=self._work, args=[work], name=f"run-{run_id}", daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._ended

    def __iter__(self) -> Iterator[Event]:
        seen = 0
        while True:
            with self._changed:
                while len(self._events) == seen and not self._ended:
                    self._changed.wait(0.5)  # an endless wait ignores Ctrl+C on Windows
                fresh = self._events[seen:]
            if not fresh:
                break
            seen += len(fresh)
            yield from fresh
        if self._error:
            raise self._error

    def wait(self) -> RunFinished:
        return [event for event in self if isinstance(event, RunFinished)][-1]

    @property
    def pending(self) -> InputRequested | None:
        """What the run is waiting for."""
        return self._inbox.pending

    def reply(self, request_id: int, approved: bool, text: str = "") -> None:
        """`text` is the answer to a question, or feedback to plan again with."""
        self._inbox.reply(request_id, approved, text)

    def say(self, text: str) -> None:
        """Add to the goal under way. Raises `InputError` once it is too late."""
        self._inbox.say(text)

    def stop(self) -> None:
        """Close the model's connection and end any script. Any thread may call it."""
        self._stop.set()

    def _work(self, work: Work) -> None:
        try:
            work(self._publish, self._stop, self._inbox)
        except BaseException as error:
            self._error = error
        finally:
            self._inbox.hang_up()
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _publish(self, event: Event) -> None:
        with self._changed:
            self._events.append(event)
            self._changed.notify_all()
