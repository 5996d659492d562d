"""Thrice: a local-first agent that thinks thrice before it acts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from thrice.agent.runs.run import Run
    from thrice.agents.agent import Agent
    from thrice.app import Thrice
    from thrice.errors import ThriceError
    from thrice.plans.tree import Plan
    from thrice.tools import ToolContext, ToolResult, tool

__all__ = ["Agent", "Plan", "Run", "Thrice", "ThriceError", "ToolContext", "ToolResult", "tool"]

_HOMES = {
    "Agent": "thrice.agents.agent",
    "Plan": "thrice.plans.tree",
    "Run": "thrice.agent.runs.run",
    "Thrice": "thrice.app",
    "ThriceError": "thrice.errors",
    "ToolContext": "thrice.tools",
    "ToolResult": "thrice.tools",
    "tool": "thrice.tools",
}


def __getattr__(name: str) -> Any:
    """Importing the package costs nothing until a name is used."""
    if name not in _HOMES:
        raise AttributeError(f"module 'thrice' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
