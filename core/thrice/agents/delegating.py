"""Handing a sub-goal to another agent, which works at the same run: on the same copy, before
the same user, and out of the same budget."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from thrice.agent.checks import UserChecks
from thrice.agent.execution.calls import Caller
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import Unclear
from thrice.agent.execution.recorder import Recorder
from thrice.agent.execution.request import RunRequest
from thrice.agents.agent import Agent, key_of
from thrice.agents.roster import Roster

if TYPE_CHECKING:
    from thrice.agent.loop.pursuing import GoalOutcome
from thrice.errors import BadReply, InputError, ModelUnavailable, PromptTooLong
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ContextChosen,
    Event,
    GoalRead,
    StepFinished,
)
from thrice.messages import msg
from thrice.text import cut_middle
from thrice.thinking.mind import one_line, require_text
from thrice.thinking.summarizing import summarize
from thrice.tools import Tool, ToolResult

DEEPEST = 2
_LEAST_TOKENS = 100
_ANSWER_TOKENS = 400
_ROLE_TOKENS = 25


def delegation_tools(run: RunContext, roster: Roster) -> list[Tool]:
    """Only an agent delegates, and never to itself."""
    persona = run.request.persona
    if persona is None or len(run.request.lineage) >= DEEPEST:
        return []
    others = [agent for key, agent in roster.all().items() if key != key_of(persona.name)]
    roles = " ".join(f"{a.name}: {one_line(cut_middle(a.role, _ROLE_TOKENS))}" for a in others)
    choice = Field(description=roles, json_schema_extra={"enum": [a.name for a in others]})

    def delegate(agent: Annotated[str, choice], goal: str) -> ToolResult:
        """Hand one part of the task to another agent, and get its result."""
        if (chosen := roster.get(agent)) not in others:
            raise InputError(
                msg("An agent cannot delegate to itself."), msg("Do it, or choose another.")
            )
        return _hand_over(run, chosen, require_text(goal, "goal"))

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
            "work": None,
        }
    )


def _hand_over(run: RunContext, agent: Agent, goal: str) -> ToolResult:
    tokens, seconds = run.caller.budget_left
    if tokens // 2 < _LEAST_TOKENS:
        return ToolResult(msg("Too little budget is left to delegate."), ok=False)
    half = {"max_output_tokens": tokens // 2, "max_goal_seconds": seconds / 2}
    settings, recorder = run.settings.model_copy(update=half), _Aside(run.recorder, agent.name)
    services = run.services
    if agent.model and not run.request.replay:
        services = replace(services, model=services.model_named(agent.model))
    caller = Caller(
        services.model, settings, recorder, run.stop, run.meter, run.steps, run.caller.usage
    )
    request = narrowed(run.request, agent, goal, recorder.run_id)
    before = run.workspace.snapshot()
    try:
        outcome = _pursue(
            replace(
                run,
                request=request,
                settings=settings,
                services=services,
                caller=caller,
                recorder=recorder,
            )
        )
    finally:
        run.caller.usage = caller.usage
    if outcome.status == "failed":
        run.workspace.restore(before)
        return ToolResult(
            msg("{agent} could not do it. {answer}", agent=agent.name, answer=outcome.answer),
            ok=False,
        )
    return ToolResult(summarize(run.caller.mind, outcome.answer or "Done.", _ANSWER_TOKENS, goal))


def _pursue(run: RunContext) -> "GoalOutcome":
    # Not at the top, so that opening Thrice does not load the whole agent.
    from thrice.agent.learning.recalling import recall_for
    from thrice.agent.loop.pursuing import Assignment, GoalOutcome, pursue

    (goal,), seconds = run.request.goals, run.settings.check_seconds
    where = (run.workspace, run.sandbox, run.stop)
    checks = UserChecks((), run.request.protect, *where, seconds, run.approve, goal)
    try:
        return pursue(run, Assignment(goal, checks, memories=recall_for(run, goal)))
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
                self.step(
                    msg(
                        "Attempt {attempt}: {approach}",
                        attempt=event.attempt,
                        approach=event.approach,
                    )
                )
            case AttemptJudged():
                for result in event.results:
                    if not result.passed:
                        self.step(f"Failed “{result.name}”", ok=False, output=result.happened)
            case GoalRead():
                pass
            case ContextChosen():
                both = tuple(dict.fromkeys([*outer.sources, *event.sources]))
                outer.record(event.model_copy(update={"sources": both}))
            case StepFinished():
                summary = msg("{agent}: {step}", agent=self._name, step=event.summary)
                told = {"attempt": outer.attempt, "summary": summary}
                outer.record(event.model_copy(update=told))
            case _:
                outer.record(event)
