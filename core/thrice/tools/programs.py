"""Tools that run code in the sandbox."""

from typing import Protocol

from thrice.tools.base import Tool, ToolResult
from thrice.workspace import Outcome


class Programs(Protocol):
    def run_script(self, script: str) -> Outcome: ...

    def run_command(self, command: str) -> Outcome: ...


def program_tools(programs: Programs) -> list[Tool]:
    def run_python(script: str) -> ToolResult:
        """Run a Python script in the folder and see what it prints."""
        return _result(programs.run_script(script))

    def run_shell(command: str) -> ToolResult:
        """Run a shell command in the folder. There is no network."""
        return _result(programs.run_command(command))

    return [Tool(run_python, "scratch"), Tool(run_shell, "scratch")]


def _result(outcome: Outcome) -> ToolResult:
    ending = "" if outcome.ok else f"\nExit code {outcome.exit_code}."
    return ToolResult((outcome.output + ending).strip() or "It printed nothing.", outcome.ok)
