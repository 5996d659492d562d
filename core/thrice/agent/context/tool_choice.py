"""Whether a goal is a job for an installed tool. Code makes a short list, and the model chooses."""

import re

from thrice.agent.context.brief import Brief
from thrice.agent.context.questions import GOAL_TOKENS, turns
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.tooling import installed_tools, offered_tools
from thrice.agent.goal.goal import is_question
from thrice.models.base import Message
from thrice.text import cut_middle
from thrice.tools import Tool
from thrice.tools.shortlist import MOST_TOOLS, is_named

_ROLE = "Name the tool that does the task. Say none for general knowledge, sums and writing."
_TRAIN, _FAX = "find_train: Find train times.\n", "send_fax: Send a fax.\n"
_SHOWN = {
    f"{_TRAIN}Task: Write a poem about trains.": '"none"',
    f"{_FAX}Task: Fax the lease to Tom.": '"send_fax"',
    f"{_FAX}oven_heat: Read the oven's heat.\nTask: How hot is the oven?": '"oven_heat"',
    f"{_FAX}Task: Who invented the fax?": '"none"',
    f"{_TRAIN}Task: When can I leave for Lyon?": '"find_train"',
}
_URL = re.compile(r"\bhttps?://|\bwww\.", re.IGNORECASE)
_TAKES_A_FILE = re.compile("path|file", re.IGNORECASE)


def chosen_tool(run: RunContext, brief: Brief) -> Tool | None:
    goal, about_files = brief.goal.text, bool(brief.goal.files)
    is_open = is_question(goal) and not (run.request.folder or about_files or brief.memories)
    if run.settings.strategy == "steps":
        return None
    tools = {
        t.name: t for t in short_list(run, goal, about_files=about_files, is_open_question=is_open)
    }
    menu = "".join(f"{tool.name}: {tool.summary}\n" for tool in tools.values())
    asked = Message("user", f"{menu}Task: {cut_middle(goal, GOAL_TOKENS)}")
    messages = [Message("system", _ROLE), *turns(_SHOWN), asked]
    return tools.get(run.caller.choose("tool", messages, [*tools, "none"]))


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


def _takes_a_file(tool: Tool) -> bool:
    return any(map(_TAKES_A_FILE.search, tool.parameters.get("properties", ())))
