"""The tools that a goal is offered, and the one way in which any of them is called."""

import json
from collections.abc import Sequence
from dataclasses import replace

from thrice.agent.desk import Desk
from thrice.agent.replies import finished_text
from thrice.errors import BadReply
from thrice.memory import Recalled
from thrice.models.base import Request, ToolCall
from thrice.tools import Tool, ToolContext, ToolResult
from thrice.tools.built_in import WRITING, asking_tool
from thrice.tools.files import FileTools
from thrice.tools.memories import MemoryTools
from thrice.tools.programs import Runner, program_tools
from thrice.tools.relevance import MOST_TOOLS, fitting, is_named
from thrice.tools.schemas import for_grammar
from thrice.tools.web.tools import WEB

_PROGRAMS = ("run_python", "run_shell")  # the desk clears these with the user itself


def may_use_tools(desk: Desk) -> bool:
    """Whether the result may depend on more than the folder and the memory."""
    extras = installed_tools(desk)
    if len(extras) <= MOST_TOOLS or any(tool.source == WEB for tool in extras):
        return bool(extras)
    return any(desk.parts.toolbox.ranker.relevant(g, extras, desk.stop) for g in desk.request.goals)


def allows(desk: Desk, name: str) -> bool:
    return desk.parts.toolbox.allows(name, desk.request.tool_names)


def may_write(desk: Desk) -> bool:
    return any(allows(desk, name) for name in WRITING)


def installed_tools(desk: Desk) -> list[Tool]:
    if desk.request.mode == "review":
        return []
    return _usable(desk, desk.parts.toolbox.extras(desk.request.tool_names, desk.stop))


def offered_tools(desk: Desk) -> list[Tool]:
    """Those that other parts of Thrice make for each run."""
    return _usable(desk, [tool for offer in desk.parts.toolbox.offers for tool in offer(desk)])


def tools_for_steps(desk: Desk, goal: str, programs: Runner | None = None) -> list[Tool]:
    request = desk.request
    tools = program_tools(programs or desk)
    if request.folder or request.attachments:
        tools = [*FileTools(desk.workspace, desk.reader, desk.stop).tools(), *tools]
    if request.memory and not request.replay:
        tools += _memory_tools(desk)
    if desk.human.can_ask:
        tools.append(asking_tool(lambda text: desk.human.ask(text) or "The user gave no answer."))
    return [*_usable(desk, tools), *offered_tools(desk), *_few_installed(desk, goal)]


def _few_installed(desk: Desk, goal: str) -> list[Tool]:
    extras = installed_tools(desk)
    web = [tool for tool in extras if tool.source == WEB]
    others = [tool for tool in extras if tool.source != WEB]
    if len(others) > MOST_TOOLS or fitting(others) != others:
        ranked = desk.parts.toolbox.ranker.relevant(goal, others, desk.stop)
        others = fitting(ranked)
        if ranked and not fitting(ranked[:1]) and is_named(ranked[0], goal):
            others = ranked[:1]  # too large for the ceiling, but the goal asks for it
    return [*others, *web]


def _memory_tools(desk: Desk) -> list[Tool]:
    parts, run_id, namespace = desk.parts, desk.recorder.run_id, desk.request.namespace

    def search(query: str) -> Sequence[Recalled]:
        found = parts.memory.for_prompt(query, namespace, stop=desk.stop)
        # Forgetting an entry has to find the runs that saw it.
        with parts.journal.database.transaction() as connection:
            seen = [(each.entry.id, run_id) for each in found]
            connection.executemany("INSERT OR IGNORE INTO run_memories VALUES (?, ?)", seen)
        return found

    return MemoryTools(parts.memory, parts.toolbox.proposals, search, run_id, namespace).tools()


def _usable(desk: Desk, tools: Sequence[Tool]) -> list[Tool]:
    """A question changes nothing, but may need a script to work out its answer."""
    asks = desk.request.mode == "ask"
    return [
        tool
        for tool in tools
        if allows(desk, tool.name)
        and not (asks and tool.effect == "scratch" and tool.name != "run_python")
    ]


def call_tool(desk: Desk, tool: Tool | None, call: ToolCall) -> ToolResult:
    """Check, ask the program and the user, call, and record. Raises `Refused`."""
    given = call.arguments if isinstance(call.arguments, dict) else {}
    summary = f"{call.name.replace('_', ' ').capitalize()} {given.get('path', '')}".strip()
    result = (
        _result(desk, tool, call, summary) if tool else ToolResult("There is no such tool.", False)
    )
    desk.recorder.step(summary, ok=result.ok, script=arguments_of(call), output=result.text)
    return result


def _result(desk: Desk, tool: Tool, call: ToolCall, summary: str) -> ToolResult:
    toolbox = desk.parts.toolbox
    if problem := tool.problem_with(call.arguments) or toolbox.hooks.refusal(call):
        return ToolResult(toolbox.keys.redact(problem), ok=False)
    context = ToolContext(desk.workspace.path, desk.stop, toolbox.keys.get, desk.recorder.run_id)

    def make() -> ToolResult:
        desk.recorder.phase("running")
        return toolbox.call(tool, call, context)

    if tool.effect == "external":
        return desk.calls_out.make(tool.name, call.arguments, make)
    desk.meter.before_step()
    if tool.effect == "scratch" and tool.name not in _PROGRAMS:
        desk.human.clear_step(summary, json.dumps(call.arguments, ensure_ascii=False, indent=2))
    return make()


def filled_call(desk: Desk, tool: Tool, request: Request) -> ToolCall:
    """The model writes the arguments under the tool's schema."""
    if not tool.parameters.get("properties"):
        return ToolCall(tool.name, {})
    request = replace(request, schema=for_grammar(tool.parameters), think=False)
    try:
        return ToolCall(tool.name, json.loads(finished_text(desk.caller.ask("arguments", request))))
    except ValueError as error:
        raise BadReply("The arguments were not JSON.") from error


def arguments_of(call: ToolCall) -> str:
    return json.dumps(call.arguments, ensure_ascii=False)
