"""Calls with effects outside the copy: approved, journalled, and never silently repeated."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from thrice.agent.execution.history import Call, History
from thrice.agent.execution.interruptions import NobodyThere, Refused
from thrice.agent.execution.meter import Meter
from thrice.agent.execution.recorder import Recorder
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.user import User
from thrice.events import ToolCalled, ToolReturned
from thrice.messages import msg
from thrice.tools.base import ToolResult
from thrice.tools.waiting import MAY_HAVE_ACTED

_NOT_REPEATED = msg("It was not called again: the earlier call may have taken effect.")


class ExternalCalls:
    def __init__(
        self, request: RunRequest, user: User, recorder: Recorder, meter: Meter, history: History
    ) -> None:
        self._request, self._user, self._recorder = request, user, recorder
        self._meter = meter
        self._calls = list(history.calls)
        self._before_resuming = len(self._calls)
        self._passed: list[Call] = []  # made or met again in the attempt under way

    @property
    def made(self) -> bool:
        return bool(self._calls)

    @property
    def doubts(self) -> list[str]:
        latest = {call.intent.tool: call for call in self._calls}
        unknown = [tool for tool, call in latest.items() if _was_cut_off(call)]
        return [
            msg("A call of {tool} was cut off. It may have taken effect.", tool=tool)
            for tool in unknown
        ]

    def start_attempt(self) -> None:
        self._passed = []

    def make(
        self, tool: str, arguments: Mapping[str, Any], call: Callable[[], ToolResult]
    ) -> ToolResult:
        """Raises `Refused`, or `NobodyThere` if the call is neither allowed nor attended."""
        if self._request.replay:
            return ToolResult(msg("{tool} cannot be called in a trial.", tool=tool), ok=False)
        given = to_jsonable_python(dict(arguments), fallback=str)
        intent = self._recorder.as_stored(
            ToolCalled(call_id=len(self._calls) + 1, tool=tool, arguments=given)
        )
        if (known := self._made_already(intent)) and known.result:
            known.retraced = True
            self._passed.append(known)
            return ToolResult(known.result.text, known.result.ok)
        self._meter.before_step()
        try:
            self._clear(intent)
        except Refused as refused:
            if self._in_doubt(intent) and not refused.feedback:
                return ToolResult(_NOT_REPEATED, ok=False)
            raise
        made = Call(self._recorder.goal, intent)
        self._calls.append(made)
        self._passed.append(made)
        self._recorder.record(intent)
        result = call()
        made.result = ToolReturned(call_id=intent.call_id, ok=result.ok, text=result.text)
        self._recorder.record(made.result)
        return result

    def _made_already(self, intent: ToolCalled) -> Call | None:
        """A later attempt, or a resumed run, meets the goal's calls again in their order. Within
        an attempt, a call is new once another has come between: its answer may have changed."""
        same = [call for call in self._calls if call.is_same(intent) and self._stands(call)]
        if not self._passed:
            return next(iter(same), None)
        onward = self._calls[self._calls.index(self._passed[-1]) :]
        if ahead := [call for call in same if call in onward]:
            return ahead[0]
        return same[-1] if same and not any(call in self._passed for call in same) else None

    def _stands(self, call: Call) -> bool:
        """One that failed may be tried again, unless a resumed run merely retraces it, or it may
        have taken effect and nobody would be asked."""
        if call.goal != self._recorder.goal or call.result is None:
            return False
        retracing = self._calls.index(call) < self._before_resuming and not call.retraced
        unasked = call.intent.tool in self._request.allow
        return call.result.ok or retracing or (unasked and _was_cut_off(call))

    def _in_doubt(self, intent: ToolCalled) -> Call | None:
        """The call that this one might repeat. A model may word the arguments differently after
        a resume, so it is enough that the tool is the same."""
        same_tool = [call for call in self._calls if call.intent.tool == intent.tool]
        if same_tool and same_tool[-1].result is None:
            return same_tool[-1]
        if same_tool and self._calls.index(same_tool[-1]) < self._before_resuming:
            lost = (c for c in same_tool if c.goal == self._recorder.goal and not c.retraced)
            return next(lost, None)
        return None

    def _clear(self, intent: ToolCalled) -> None:
        tool, detail = intent.tool, _shown(intent)
        if earlier := self._in_doubt(intent):
            fate = msg("was made") if earlier.result else msg("began, and its result is unknown")
            text = msg(
                "Before the task stopped, a call of {tool} {fate}. Call it again",
                tool=tool,
                fate=fate,
            )
            if not earlier.is_same(intent):
                detail = f"Then: {_shown(earlier.intent)}\nNow: {detail}"
            if not self._user.permit("repeat", text, detail, tool):
                raise NobodyThere(
                    msg(
                        "Before the task stopped, a call of {tool} {fate}. It was not repeated.",
                        tool=tool,
                        fate=fate,
                    ),
                    msg("See whether it took effect, and resume the task where you can answer."),
                )
        elif tool not in self._request.allow and not self._user.permit(
            "external", msg("Call {tool}", tool=tool), detail, tool
        ):
            raise NobodyThere(
                msg(
                    "{tool} acts outside the folder, and nobody is there to approve the call.",
                    tool=tool,
                ),
                msg(
                    "Allow it beforehand (--allow {tool}),"
                    " or resume the task where you can answer.",
                    tool=tool,
                ),
            )


def _was_cut_off(call: Call) -> bool:
    return call.result is None or (not call.result.ok and MAY_HAVE_ACTED in call.result.text)


def _shown(intent: ToolCalled) -> str:
    return json.dumps(intent.arguments, ensure_ascii=False, indent=2)
