"""Calls with effects outside the copy: approved, journalled, and never silently repeated."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from thrice.agent.human.human import Human
from thrice.agent.human.interruptions import NobodyThere, Refused
from thrice.agent.meter import Meter
from thrice.agent.recorder import Recorder
from thrice.agent.request import RunRequest
from thrice.agent.resuming.history import Call, History
from thrice.events import ToolCalled, ToolReturned
from thrice.tools.base import ToolResult

_NOT_REPEATED = "It was not called again: the earlier call may have taken effect."


class ExternalCalls:
    def __init__(
        self, request: RunRequest, human: Human, recorder: Recorder, meter: Meter, history: History
    ) -> None:
        self._request, self._human, self._recorder = request, human, recorder
        self._meter = meter
        self._calls = list(history.calls)
        self._before_resuming = len(self._calls)

    @property
    def made(self) -> bool:
        return bool(self._calls)

    @property
    def doubts(self) -> list[str]:
        latest = {call.intent.tool: call for call in self._calls}
        unknown = [tool for tool, call in latest.items() if call.result is None]
        return [f"A call of {tool} was cut off. It may have taken effect." for tool in unknown]

    def make(
        self, tool: str, arguments: Mapping[str, Any], call: Callable[[], ToolResult]
    ) -> ToolResult:
        if self._request.replay:
            return ToolResult(f"{tool} cannot be called in a trial.", ok=False)
        given = to_jsonable_python(dict(arguments), fallback=str)
        intent = self._recorder.as_stored(
            ToolCalled(call_id=len(self._calls) + 1, tool=tool, arguments=given)
        )
        if known := self._result_of(intent):
            return known
        self._meter.before_step()
        try:
            self._clear(intent)
        except Refused as refused:
            if self._in_doubt(intent) and not refused.feedback:
                return ToolResult(_NOT_REPEATED, ok=False)
            raise
        made = Call(self._recorder.goal, intent)
        self._calls.append(made)
        self._recorder.record(intent)
        result = call()
        made.result = ToolReturned(call_id=intent.call_id, ok=result.ok, text=result.text)
        self._recorder.record(made.result)
        return result

    def _result_of(self, intent: ToolCalled) -> ToolResult | None:
        """A goal gets one result for one call. A call that failed may be tried again, with a
        new approval, except where a resumed run merely retraces it."""
        for place, call in reversed(list(enumerate(self._calls))):
            same = call.goal == self._recorder.goal and call.is_same(intent)
            retracing = place < self._before_resuming and not call.retraced
            if same and call.result and (call.result.ok or retracing):
                call.retraced = True
                return ToolResult(call.result.text, call.result.ok)
        return None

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
            fate = "was made" if earlier.result else "began, and its result is unknown"
            text = f"Before the task stopped, a call of {tool} {fate}. Call it again"
            if not earlier.is_same(intent):
                detail = f"Then: {_shown(earlier.intent)}\nNow: {detail}"
            if not self._human.permit("repeat", text, detail, tool):
                raise NobodyThere(
                    f"Before the task stopped, a call of {tool} {fate}. It was not repeated.",
                    "See whether it took effect, and resume the task where you can answer.",
                )
        elif tool not in self._request.allow and not self._human.permit(
            "external", f"Call {tool}", detail, tool
        ):
            raise NobodyThere(
                f"{tool} acts outside the folder, and nobody is there to approve the call.",
                f"Allow it beforehand (--allow {tool}), or resume the task where you can answer.",
            )


def _shown(intent: ToolCalled) -> str:
    return json.dumps(intent.arguments, ensure_ascii=False, indent=2)
