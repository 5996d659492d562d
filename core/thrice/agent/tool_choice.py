"""Whether a goal is a job for an installed tool. Code makes a short list, and the model chooses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import examples, prompt
from thrice.agent.execution.tooling import installed_tools, offered_tools
from thrice.models.base import Message
from thrice.text import cut_middle
from thrice.tools import Tool
from thrice.tools.relevance import MOST_TOOLS, is_named

_GOAL_TOKENS = 120
_URL = re.compile(r"\bhttps?://|\bwww\.", re.IGNORECASE)
_TAKES_A_FILE = re.compile("path|file", re.IGNORECASE)


@dataclass
class ToolUse:
    """Shared by a goal's attempts: a later one words the answer again, and makes no new call."""

    tool: Tool
    call: str = ""
    result: str | None = None


def short_list(
    run: RunContext, goal: str, *, about_files: bool, is_open_question: bool
) -> list[Tool]:
    tools = installed_tools(run)
    if run.request.tool_names:
        tools += offered_tools(run)
    if run.recorder.goal == 1 and (tools or run.request.tool_names is None):
        for problem in run.services.toolbox.problems(run.stop):
            run.recorder.step(f"Skipped {problem.source}", ok=False, output=problem.cause)
    if about_files:
        # To a small model, any tool on the file's subject looks like the way to edit it.
        tools = [tool for tool in tools if is_named(tool, goal) or _takes_a_file(tool)]
    by_name = {tool.name: tool for tool in tools}
    if _URL.search(goal):
        by_form = [by_name.get("read_page")]
    else:
        by_form = [by_name.get("search_web")] if is_open_question else []
        tools = [tool for tool in tools if tool.name != "read_page" or is_named(tool, goal)]
    ranked = run.services.toolbox.ranker.relevant(goal, tools, run.stop)
    added = [tool for tool in by_form if tool and tool not in ranked]
    return [*ranked[: MOST_TOOLS - len(added)], *added]


def chosen_tool(run: RunContext, goal: str, tools: Sequence[Tool]) -> Tool | None:
    if not tools:
        return None
    by_name = {tool.name: tool for tool in tools}
    menu = "\n".join(f"{tool.name}: {tool.summary}" for tool in tools)
    asked = prompt("tool_menu", tools=menu, goal=cut_middle(goal, _GOAL_TOKENS))
    shown = [Message(m.role, m.content.replace(" | ", "\n")) for m in examples("tool_examples")]
    messages = [Message("system", prompt("tool_role")), *shown, Message("user", asked)]
    return by_name.get(run.caller.choose("tool", messages, [*by_name, "none"]))


def _takes_a_file(tool: Tool) -> bool:
    return any(map(_TAKES_A_FILE.search, tool.parameters.get("properties", ())))
