"""Where a run stood when it was cut short, read from its events. A new run's is empty."""

from collections.abc import Iterable
from dataclasses import dataclass

from thrice.agent.execution.inbox import Answer
from thrice.events import (
    ChangesSettled,
    Event,
    GoalAmended,
    GoalFinished,
    GoalStarted,
    InputGiven,
    InputRequested,
    MessageAdded,
    ModelCalled,
    RunResumed,
    ToolCalled,
    ToolReturned,
    Usage,
)


@dataclass(eq=False)
class Call:
    goal: int
    intent: ToolCalled
    result: ToolReturned | None = None
    retraced: bool = False  # the resumed run has come past it

    def is_same(self, other: ToolCalled) -> bool:
        return (self.intent.tool, self.intent.arguments) == (other.tool, other.arguments)


class History:
    def __init__(self, events: Iterable[Event] = (), inherited: Iterable[Call] = ()) -> None:
        self.events = list(events)
        self.finished: list[GoalFinished] = []
        self.amended: dict[int, GoalAmended] = {}  # each goal's latest wording
        self.calls = list(inherited)
        self.decided: dict[tuple[str, str, str], Answer] = {}
        self.messages: list[str] = []
        self.earlier_messages: list[str] = []  # those from before the goal under way
        self.unplanned: list[str] = []  # the user's words that no amendment has taken up
        self.turned_down = False  # the user rejected or undid the finished goals' changes
        self.last_request = 0
        self.usage = Usage()
        self.seconds = 0.0
        self._goal = 1
        self._asked: InputRequested | None = None
        for event in self.events:
            self._read(event)

    def calls_after(self, goals: int) -> list[Call]:
        """The external calls, for a run that leaves out the first `goals`."""
        return [Call(call.goal - goals, call.intent, call.result) for call in self.calls]

    def _read(self, event: Event) -> None:
        match event:
            case GoalStarted():
                self._goal = event.goal
                del self.finished[event.goal - 1 :]
            case GoalAmended():
                self.amended[event.goal], self.unplanned = event, []
            case GoalFinished() if event.status != "failed":
                self.finished[event.goal - 1 :] = [event]
                self.earlier_messages, self.unplanned = list(self.messages), []
                self.decided = {}
            case MessageAdded():
                self.messages.append(event.text)
                self.unplanned.append(event.text)
                self.decided = {key: was for key, was in self.decided.items() if was.approved}
            case InputRequested():
                self._asked, self.last_request = event, event.request_id
            case InputGiven() if asked := self._asked:
                answer = Answer(event.approved, event.text)
                self.decided[asked.kind, asked.text, asked.detail] = answer
                if event.text and asked.kind != "question":
                    self.unplanned.append(event.text)
            case ToolCalled():
                self.calls.append(Call(self._goal, event))
            case ToolReturned():
                made = (c for c in reversed(self.calls) if c.intent.call_id == event.call_id)
                next(made).result = event
            case ModelCalled():
                self.usage = self.usage.with_call(event.prompt_tokens, event.output_tokens)
            case ChangesSettled():
                self.turned_down = event.changes in ("rejected", "undone")
            case RunResumed():
                self.seconds = event.seconds
