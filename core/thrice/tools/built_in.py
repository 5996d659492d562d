"""The tools that every run has, described without a run."""

from collections.abc import Callable
from functools import cache
from typing import Any

from thrice.errors import InputError
from thrice.messages import msg
from thrice.tools.base import Tool
from thrice.tools.file_tools import FileTools
from thrice.tools.memories import MemoryTools
from thrice.tools.programs import program_tools

# With one of these a run can change files.
WRITING = (
    "write_file",
    "append_file",
    "edit_file",
    "move_file",
    "delete_file",
    "run_python",
    "run_shell",
)


def asking_tool(ask: Callable[[str], str]) -> Tool:
    def ask_user(question: str) -> str:
        """Ask the user, where you would otherwise have to guess."""
        if not question.strip():
            raise InputError(msg("The question is empty."))
        return ask(question.strip())

    return Tool(ask_user, "read")


def delegate(agent: str, goal: str) -> None:
    """Hand a sub-goal to another agent."""


@cache
def descriptions() -> tuple[Tool, ...]:
    """For lists and names only: they are bound to no scratch copy."""
    unbound: Any = None
    return (
        *FileTools(unbound, unbound, unbound).tools(),
        *program_tools(unbound),
        *MemoryTools(unbound, unbound, unbound, "", "").tools(),
        asking_tool(unbound),
        Tool(delegate, "scratch"),
    )
