"""What a model may do when it takes its own steps."""

from thrice.tools.base import Tool, ToolContext, ToolResult
from thrice.tools.custom import tool

__all__ = ["Tool", "ToolContext", "ToolResult", "tool"]
