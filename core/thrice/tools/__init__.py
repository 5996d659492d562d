"""What a model may do when it takes its own steps."""

from thrice.tools.base import Tool, ToolResult

__all__ = ["Tool", "ToolResult"]
