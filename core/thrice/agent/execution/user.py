"""What a run asks of its user, and what the user has told it."""

from collections.abc import Sequence

from thrice.agent.execution.history import History
from thrice.agent.execution.inbox import Answer, Inbox
from thrice.agent.execution.interruptions import NobodyThere, Refused, Replan
from thrice.agent.execution.meter import Meter
from thrice.agent.execution.recorder import Recorder
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.events import InputGiven, InputKind, InputRequested, MessageAdded
from thrice.messages import msg
from thrice.stopping import StopSignal


class User:
    def __init__(
        self,
        services: Services,
        request: RunRequest,
        recorder: Recorder,
        inbox: Inbox,
        meter: Meter,
        history: History,
        stop: StopSignal,
    ) -> None:
        self.mode = request.approval_under(services.settings)
        self.steps_cleared = 0
        self.has_steered = bool(history.events)
        self.said_in_earlier_goals = list(history.earlier_messages)
        self._said = list(history.messages)
        self._attended = request.attended and not request.replay
        self._approve = None if request.replay else services.approve
        self._recorder, self._inbox, self._meter, self._stop = recorder, inbox, meter, stop
        self._last_request = history.last_request
        self._decided = dict(history.decided)
        self._unplanned = list(history.unplanned)  # not yet part of the goal's words
        self._unread = list(history.unplanned)  # not yet shown to the model in any way
        inbox.listen(self._hear)

    @property
    def can_ask(self) -> bool:
        return self._attended and self.mode != "continuous"

    def clear_step(self, text: str, detail: str = "") -> None:
        """Call it before a step that changes the copy. Raises `Refused`."""
        self.steps_cleared += 1
        if self.mode != "each_step":
            return
        if not self.permit("step", text, detail):
            raise NobodyThere(
                msg("Nobody is there to approve this step: {text}.", text=text),
                msg("Resume the task where you can answer, or with another approval mode."),
            )

    def permit(self, kind: InputKind, text: str, detail: str, tool: str | None = None) -> bool:
        """True if approved, and False if nobody can be asked. Raises `Refused`."""
        known = self._decided.get((kind, text, detail))
        if known and not known.approved:
            raise Refused  # its reason is in the goal already
        if known and kind == "step":
            return True
        if (answer := self.request(kind, text, detail, tool)) is None:
            return False
        if answer.text:
            with self._inbox.held():
                self._unplanned.append(answer.text)
                if answer.approved:
                    self._unread.append(answer.text)
        if not answer.approved:
            raise Refused(answer.text)
        return True

    def ask(self, question: str, options: Sequence[str] = ()) -> str:
        """The user's answer, which is empty if they decline."""
        if known := self._decided.get(("question", question, "")):
            return known.text
        answer = self.request("question", question, options=options) if self.can_ask else None
        if answer is None:
            raise NobodyThere(
                msg("Nobody is there to answer this question: {question}", question=question),
                msg("Put the answer into the goal, or resume the task where you can answer."),
            )
        return answer.text

    def request(
        self,
        kind: InputKind,
        text: str,
        detail: str = "",
        tool: str | None = None,
        options: Sequence[str] = (),
    ) -> Answer | None:
        """Wait for the user, while the run's clock stands still. None if nobody is there."""
        callback = self._approve if kind in ("step", "unconfined") else None
        if not (callback or self._attended):
            return None
        self._stop.raise_if_set()
        self._last_request = number = self._last_request + 1
        asked = InputRequested(
            request_id=number,
            kind=kind,
            text=text,
            detail=detail,
            tool=tool,
            options=tuple(options),
        )
        with self._meter.paused():
            if callback and not (self._attended and kind == "step"):
                answer = Answer(bool(callback(detail)))  # it has no request to reply to
                self._stop.raise_if_set()
                return answer
            answer = self._inbox.wait_for(asked, lambda: self._recorder.record(asked), self._stop)
        given = InputGiven(request_id=number, approved=answer.approved, text=answer.text)
        self._recorder.record(given)
        self._decided[kind, text, detail] = answer
        self.has_steered |= bool(answer.text) or not answer.approved
        return answer

    def messages(self) -> list[str]:
        """What was said since the last call. The caller shows it to the model."""
        with self._inbox.held():
            unread, self._unread = self._unread, []
        return unread

    def replan_if_told(self, *, last_chance: bool = False) -> None:
        """Raises `Replan` if the model has yet to see a message."""
        with self._inbox.held():
            if self._unread:
                raise Replan
            if last_chance:
                self._inbox.hang_up()

    @property
    def has_amendments(self) -> bool:
        return bool(self._unplanned)

    def take_amendments(self) -> list[str]:
        """The messages and the feedback that the caller now makes part of the goal."""
        with self._inbox.held():
            taken, self._unplanned, self._unread = self._unplanned, [], []
        return taken

    def end_goal(self) -> None:
        """Answers and feedback end with their goal. An unread message goes to the next."""
        with self._inbox.held():
            self._decided = {}
            self._unplanned = list(self._unread)
            self.said_in_earlier_goals = [text for text in self._said if text not in self._unread]

    def _hear(self, text: str) -> None:
        self._recorder.record(MessageAdded(text=text))
        self.has_steered = True
        for heard in (self._said, self._unplanned, self._unread):
            heard.append(text)
        # The user may have changed their mind about a step.
        self._decided = {key: was for key, was in self._decided.items() if was.approved}
