"""The tools that a goal is offered, and the one way in which any of them is called."""

import json
from collections.abc import Sequence
from dataclasses import replace

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import finished_text
from thrice.errors import BadReply
from thrice.memory import Recalled
from thrice.messages import joined, matching, msg
from thrice.models.base import Request, ToolCall
from thrice.tools import Tool, ToolContext, ToolResult
from thrice.tools.built_in import WRITING, asking_tool
from thrice.tools.file_tools import FileTools
from thrice.tools.memories import MemoryTools
from thrice.tools.programs import Programs, program_tools
from thrice.tools.schemas import for_grammar
from thrice.tools.shortlist import MOST_TOOLS, fitting, is_named
from thrice.tools.web.web_tools import WEB

_PROGRAMS = ("run_python", "run_shell")  # the run clears these with the user itself


def may_use_tools(run: RunContext) -> bool:
    """Whether the result may depend on more than the folder and the memory."""
    extras = installed_tools(run)
    if len(extras) <= MOST_TOOLS or any(tool.source == WEB for tool in extras):
        return bool(extras)
    return any(run.services.toolbox.ranker.relevant(g, extras, run.stop) for g in run.request.goals)


def allows(run: RunContext, name: str) -> bool:
    return run.services.toolbox.allows(name, run.request.tool_names)


def may_write(run: RunContext) -> bool:
    return any(allows(run, name) for name in WRITING)


def installed_tools(run: RunContext) -> list[Tool]:
    if run.request.mode == "review":
        return []
    return _usable(run, run.services.toolbox.extras(run.request.tool_names, run.stop))


def offered_tools(run: RunContext) -> list[Tool]:
    """Those that other parts of Thrice make for each run."""
    return _usable(run, [tool for offer in run.services.toolbox.offers for tool in offer(run)])


def tools_for_steps(run: RunContext, goal: str, programs: Programs | None = None) -> list[Tool]:
    request = run.request
    tools = program_tools(programs or run)
    if request.folder or request.attachments:
        tools = [*FileTools(run.workspace, run.reader, run.stop).tools(), *tools]
    if request.memory and not request.replay:
        tools += _memory_tools(run)
    if run.user.can_ask:
        tools.append(
            asking_tool(lambda text: run.user.ask(text) or msg("The user gave no answer."))
        )
    return [*_usable(run, tools), *offered_tools(run), *_few_installed(run, goal)]


def _few_installed(run: RunContext, goal: str) -> list[Tool]:
    extras = installed_tools(run)
    web = [tool for tool in extras if tool.source == WEB]
    others = [tool for tool in extras if tool.source != WEB]
    if len(others) > MOST_TOOLS or fitting(others) != others:
        ranked = run.services.toolbox.ranker.relevant(goal, others, run.stop)
        others = fitting(ranked)
        if ranked and not fitting(ranked[:1]) and is_named(ranked[0], goal):
            others = ranked[:1]  # too large for the ceiling, but the goal asks for it
    return [*others, *web]


def _memory_tools(run: RunContext) -> list[Tool]:
    services, run_id, namespace = run.services, run.recorder.run_id, run.request.namespace

    def search(query: str) -> Sequence[Recalled]:
        found = services.memory.for_prompt(query, namespace, stop=run.stop)
        # Forgetting an entry has to find the runs that saw it.
        with services.journal.database.transaction() as connection:
            seen = [(each.entry.id, run_id) for each in found]
            connection.executemany("INSERT OR IGNORE INTO run_memories VALUES (?, ?)", seen)
        return found

    return MemoryTools(
        services.memory, services.toolbox.proposals, search, run_id, namespace
    ).tools()


def _usable(run: RunContext, tools: Sequence[Tool]) -> list[Tool]:
    """A question changes nothing, but may need a script to work out its answer."""
    asks = run.request.mode == "ask"
    return [
        tool
        for tool in tools
        if allows(run, tool.name)
        and not (asks and tool.effect == "scratch" and tool.name != "run_python")
    ]


_ACTIONS = (
    msg("List files"),
    msg("Read file"),
    msg("Read table"),
    msg("Search files"),
    msg("Write file"),
    msg("Append file"),
    msg("Edit file"),
    msg("Move file"),
    msg("Delete file"),
    msg("Run python"),
    msg("Run shell"),
    msg("Search memory"),
    msg("Add memory"),
    msg("Change memory"),
    msg("Delete memory"),
    msg("Ask user"),
    msg("Delegate"),
    msg("Search web"),
    msg("Read page"),
)


def call_tool(run: RunContext, tool: Tool | None, call: ToolCall) -> ToolResult:
    """Check, ask the program and the user, call, and record. Raises `Refused`."""
    given = call.arguments if isinstance(call.arguments, dict) else {}
    action = matching(call.name.replace("_", " ").capitalize(), _ACTIONS)
    summary = joined(" ", [action, str(given.get("path", ""))]).strip()
    result = (
        _result(run, tool, call, summary)
        if tool
        else ToolResult(msg("There is no such tool."), False)
    )
    run.recorder.step(summary, ok=result.ok, script=arguments_of(call), output=result.text)
    return result


def _result(run: RunContext, tool: Tool, call: ToolCall, summary: str) -> ToolResult:
    toolbox = run.services.toolbox
    if problem := tool.problem_with(call.arguments) or toolbox.hooks.refusal(call):
        return ToolResult(toolbox.keys.redact(problem), ok=False)
    folder = run.workspace.path if tool.takes_context else run.workspace.root
    context = ToolContext(folder, run.stop, toolbox.keys.get, run.recorder.run_id)

    def make() -> ToolResult:
        run.recorder.phase("running")
        return toolbox.call(tool, call, context)

    if tool.effect == "external":
        return run.calls_out.make(tool.name, call.arguments, make)
    run.meter.before_step()
    if tool.effect == "scratch" and tool.name not in _PROGRAMS:
        run.user.clear_step(summary, json.dumps(call.arguments, ensure_ascii=False, indent=2))
    return make()


def filled_call(run: RunContext, tool: Tool, request: Request) -> ToolCall:
    """The model writes the arguments under the tool's schema."""
    if not tool.parameters.get("properties"):
        return ToolCall(tool.name, {})
    request = replace(request, schema=for_grammar(tool.parameters), think=False)
    try:
        return ToolCall(tool.name, json.loads(finished_text(run.caller.ask("arguments", request))))
    except ValueError as error:
        raise BadReply(msg("The arguments were not JSON.")) from error


def arguments_of(call: ToolCall) -> str:
    return json.dumps(call.arguments, ensure_ascii=False)
