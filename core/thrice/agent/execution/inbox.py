"""Carries the user's replies and messages from any thread to the run's."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from thrice.errors import InputError
from thrice.events import InputRequested
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.text import storable

LONGEST_MESSAGE = 4000  # characters


@dataclass(frozen=True)
class Answer:
    approved: bool
    text: str = ""


class Inbox:
    def __init__(self) -> None:
        self.pending: InputRequested | None = None
        self._changed = threading.Condition()
        self._answer = Answer(False)
        self._early: list[str] = []
        self._hear: Callable[[str], None] | None = self._early.append

    def reply(self, request_id: int, approved: bool, text: str) -> None:
        with self._changed:
            if not self.pending or self.pending.request_id != request_id:
                raise InputError(
                    msg(
                        "The task is not waiting for a reply to request {request_id}.",
                        request_id=request_id,
                    ),
                    msg("It was answered already, or the task has ended."),
                )
            if self.pending.kind == "question" and approved and not text.strip():
                raise InputError(
                    msg("The answer is empty."), msg("Give one, or decline the question.")
                )
            self._answer, self.pending = Answer(approved, _usable(text)), None
            self._changed.notify_all()

    def say(self, text: str) -> None:
        if not text.strip():
            raise InputError(
                msg("The message is empty."), msg("Say what the task should take into account.")
            )
        with self._changed:
            if self._hear is None:
                raise InputError(
                    msg("The task takes no more messages."), msg("Follow up on it instead.")
                )
            self._hear(_usable(text))

    def listen(self, hear: Callable[[str], None]) -> None:
        """`hear` also gets what was said before the run was ready."""
        with self._changed:
            self._hear = hear
            for text in self._early:
                hear(text)

    @contextmanager
    def held(self) -> Iterator[None]:
        """No message arrives during the block."""
        with self._changed:
            yield

    def hang_up(self) -> None:
        with self._changed:
            self._hear = None

    def wait_for(
        self, request: InputRequested, announce: Callable[[], object], stop: StopSignal
    ) -> Answer:
        with self._changed:
            self.pending = request  # before anybody can see it and reply
            try:
                announce()
                while self.pending:
                    stop.raise_if_set()
                    self._changed.wait(0.1)
            finally:
                self.pending = None
            return self._answer


def _usable(text: str) -> str:
    if len(text) > LONGEST_MESSAGE:
        raise InputError(
            msg("The message is longer than {limit:,} characters.", limit=LONGEST_MESSAGE),
            msg("Put the long text into a file, and name that file."),
        )
    return storable(text.strip())
