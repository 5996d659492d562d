"""A program's say before each call and after it."""

import copy
from collections.abc import Callable

from thrice.messages import msg
from thrice.models.base import ToolCall
from thrice.tools.base import ToolResult
from thrice.tools.waiting import in_a_line

# False, a reason or an exception refuses the call.
BeforeCall = Callable[[ToolCall], bool | str | None]
# None keeps the result.
AfterCall = Callable[[ToolCall, ToolResult], ToolResult | str | None]
REFUSED = msg("The program refused this call.")


class Hooks:
    """A hook that breaks lets nothing through, as it may have been a guard."""

    def __init__(self) -> None:
        self.before: list[BeforeCall] = []
        self.after: list[AfterCall] = []

    def refusal(self, call: ToolCall) -> str:
        for hook in self.before:
            try:
                verdict = hook(copy.deepcopy(call))
            except Exception as error:
                verdict = in_a_line(error)
            if verdict is not None and verdict is not True:
                return f"{REFUSED} {verdict or ''}".strip()
        return ""

    def transformed(self, call: ToolCall, result: ToolResult) -> ToolResult:
        for hook in self.after:
            try:
                changed = hook(call, result)
            except Exception as error:
                # Its message may quote what it was meant to remove.
                cause = msg(
                    "The call was made, but a hook failed with {kind}.", kind=type(error).__name__
                )
                return ToolResult(cause, ok=False)
            if isinstance(changed, ToolResult):
                result = changed
            elif changed is not None:
                result = ToolResult(str(changed), result.ok)
        return result
