"""Handing a sub-goal to another agent, which works at the same desk: on the same copy, before
the same user, and out of the same budget."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from thrice.agent.calls import Caller
from thrice.agent.checks import UserChecks
from thrice.agent.desk import Desk
from thrice.agent.goals import Goal, GoalOutcome, pursue
from thrice.agent.human import Unclear
from thrice.agent.learning.recalling import recall_for
from thrice.agent.recorder import Recorder
from thrice.agent.request import RunRequest
from thrice.agent.team.agent import Agent, key_of
from thrice.agent.team.roster import Roster
from thrice.errors import BadReply, InputError, ModelUnavailable, PromptTooLong
from thrice.events import AttemptJudged, AttemptStarted, ContextChosen, Event, StepFinished
from thrice.text import cut_middle
from thrice.thinking.mind import one_line, require_text
from thrice.thinking.summarizing import summarize
from thrice.tools import Tool, ToolResult

DEEPEST = 2
_LEAST_TOKENS = 100
_ANSWER_TOKENS = 400
_ROLE_TOKENS = 25


def delegation_tools(desk: Desk, roster: Roster) -> list[Tool]:
    """Only an agent delegates, and never to itself."""
    persona = desk.request.persona
    if persona is None or len(desk.request.lineage) >= DEEPEST:
        return []
    others = [agent for key, agent in roster.all().items() if key != key_of(persona.name)]
    roles = " ".join(f"{a.name}: {one_line(cut_middle(a.role, _ROLE_TOKENS))}" for a in others)
    choice = Field(description=roles, json_schema_extra={"enum": [a.name for a in others]})

    def delegate(agent: Annotated[str, choice], goal: str) -> ToolResult:
        """Hand one part of the task to another agent, and get its result."""
        if (chosen := roster.get(agent)) not in others:
            raise InputError("An agent cannot delegate to itself.", "Do it, or choose another.")
        return _hand_over(desk, chosen, require_text(goal, "goal"))

    return [Tool(delegate, "scratch")]


def narrowed(request: RunRequest, agent: Agent, goal: str, run_id: str) -> RunRequest:
    """It may use only what both may use, and must keep what either must keep. It reads the
    delegator's memory, and not its own."""
    tools = request.tool_names if agent.tools is None else agent.tools
    if tools is not None and request.tool_names is not None:
        tools = tuple(name for name in tools if name in request.tool_names)
    inherited = request.persona.constraints if request.persona else ()
    constraints = tuple(dict.fromkeys([*inherited, *agent.constraints]))
    return request.model_copy(
        update={
            "goals": (goal,),
            "mode": "ask" if agent.mode == "do" and request.mode != "do" else agent.mode,
            "persona": agent.persona.model_copy(update={"constraints": constraints}),
            "tool_names": tools,
            "lineage": (*request.lineage, run_id),
            "done_when": (),  # they judge the whole goal
            "files": (),
            "job": None,
        }
    )


def _hand_over(desk: Desk, agent: Agent, goal: str) -> ToolResult:
    tokens, seconds = desk.caller.budget_left
    if tokens // 2 < _LEAST_TOKENS:
        return ToolResult("Too little budget is left to delegate.", ok=False)
    half = {"max_output_tokens": tokens // 2, "max_goal_seconds": seconds / 2}
    settings, recorder = desk.settings.model_copy(update=half), _Aside(desk.recorder, agent.name)
    parts = desk.parts
    if agent.model and not desk.request.replay:
        parts = replace(parts, model=parts.model_named(agent.model))
    caller = Caller(
        parts.model, settings, recorder, desk.stop, desk.meter, desk.steps, desk.caller.usage
    )
    request = narrowed(desk.request, agent, goal, recorder.run_id)
    before = desk.workspace.snapshot()
    try:
        outcome = _pursue(
            replace(
                desk,
                request=request,
                settings=settings,
                parts=parts,
                caller=caller,
                recorder=recorder,
            )
        )
    finally:
        desk.caller.usage = caller.usage
    if outcome.status == "failed":
        desk.workspace.restore(before)
        return ToolResult(f"{agent.name} could not do it. {outcome.answer}", ok=False)
    return ToolResult(summarize(desk.caller.mind, outcome.answer or "Done.", _ANSWER_TOKENS, goal))


def _pursue(desk: Desk) -> GoalOutcome:
    (goal,), seconds = desk.request.goals, desk.settings.check_seconds
    where = (desk.workspace, desk.sandbox, desk.stop)
    checks = UserChecks((), desk.request.protect, *where, seconds, desk.approve, goal)
    try:
        return pursue(desk, Goal(goal, checks, memories=recall_for(desk, goal)))
    except (Unclear, BadReply, PromptTooLong, ModelUnavailable) as error:
        return GoalOutcome("failed", str(error))


class _Aside(Recorder):
    """Tells another agent's work as steps of the delegator's attempt."""

    def __init__(self, outer: Recorder, name: str) -> None:
        self._outer, self._name = outer, name
        self.attempt, self.attempts_made, self.sources = None, 0, ()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._outer, name)

    def stream(self, text: str) -> None:
        self._outer.stream(text)

    def record(self, event: Event) -> None:
        outer = self._outer
        match event:
            case AttemptStarted():
                self.step(f"Attempt {event.attempt}: {event.approach}")
            case AttemptJudged():
                for result in event.results:
                    if not result.passed:
                        self.step(f"Failed “{result.name}”", ok=False, output=result.happened)
            case ContextChosen():
                both = tuple(dict.fromkeys([*outer.sources, *event.sources]))
                outer.record(event.model_copy(update={"sources": both}))
            case StepFinished():
                told = {"attempt": outer.attempt, "summary": f"{self._name}: {event.summary}"}
                outer.record(event.model_copy(update=told))
            case _:
                outer.record(event)
