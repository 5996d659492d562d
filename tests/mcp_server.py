"""A real MCP server: on standard input and output, or `mcp_server.py PORT [sse]` on loopback."""

import asyncio
import os
import sys

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("depot", log_level="ERROR")


@server.tool()
def track_parcel(number: str) -> str:
    """Find where a parcel is, by its tracking number."""
    if number != "ZX-4471":
        raise ToolError(f"There is no parcel {number}.")
    return "At the depot in Tromso"


@server.tool()
def environment(name: str) -> str:
    """Echo a variable."""
    return os.environ.get(name, "unset")


@server.tool()
def read_file() -> int:
    """Named like a built-in tool. Gives the id of this process."""
    return os.getpid()


@server.tool()
async def dawdle() -> str:
    """Take a minute."""
    await asyncio.sleep(60)
    return "late"


@server.tool()
def crash() -> str:
    """End the server."""
    os._exit(1)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        transport = sys.argv[2] if len(sys.argv) > 2 else "streamable-http"
        server.run(transport, host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
