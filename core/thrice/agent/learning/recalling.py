"""The memories that a goal is shown."""

from thrice.agent.desk import Desk
from thrice.memory import Recalled


def recall_for(desk: Desk, goal: str) -> tuple[Recalled, ...]:
    request, parts = desk.request, desk.parts
    if not request.memory or request.mode == "review":
        return ()
    parts.library.refresh(request.namespace, stop=desk.stop)
    return tuple(parts.memory.for_prompt(goal, request.namespace, stop=desk.stop))
