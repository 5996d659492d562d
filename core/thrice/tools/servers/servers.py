"""The servers that the data folder's `mcp.json` names. Each starts when it is first needed."""

import re
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thrice.errors import InputError
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.tools.base import Tool
from thrice.tools.keys import Keys
from thrice.tools.network_log import NetworkLog
from thrice.tools.records import ServerInfo, ToolProblem
from thrice.tools.servers import config
from thrice.tools.servers.config import ServerConfig
from thrice.tools.waiting import EventLoop

if TYPE_CHECKING:
    from thrice.tools.servers.connection import Connection

_RETRY_SECONDS = 300  # so that a server that hangs does not delay every goal


class Servers:
    def __init__(self, path: Path, keys: Keys, log: NetworkLog) -> None:
        self.path = path
        self._keys, self._log = keys, log
        self._loop = EventLoop()
        self._lock = threading.RLock()
        self._connections: dict[str, Connection] = {}

    def add(self, servers: str | bytes | Mapping[str, Any]) -> list[str]:
        """All or none. A server takes the place of its namesake."""
        new = config.parse(servers, msg("The text"))["mcpServers"]
        if not new:
            raise InputError(msg("The text names no server."), msg("Add one under mcpServers."))
        for name, given in new.items():
            ServerConfig.of(name, given)
        with self._lock:
            document = config.load(self.path)
            document["mcpServers"] |= new
            config.save(self.path, document)
        return [*new]

    def remove(self, name: str) -> None:
        with self._lock:
            document = config.load(self.path)
            if name not in document["mcpServers"]:
                raise InputError(
                    msg("There is no server {name}.", name=name), msg("Choose one from the list.")
                )
            del document["mcpServers"][name]
            config.save(self.path, document)
            if connection := self._connections.pop(name, None):
                connection.close()

    def load(self, stop: StopSignal) -> tuple[list[Tool], list[ToolProblem]]:
        try:
            servers, connections = self._started(stop)
        except InputError as error:
            return [], [ToolProblem(source=self.path.name, cause=str(error))]
        problems = [ToolProblem(source=f"MCP {s.name}", cause=s.problem) for s in servers]
        tools = [tool for connection in connections for tool in connection.tools]
        return tools, [problem for problem in problems if problem.cause]

    def _started(self, stop: StopSignal) -> tuple[list[ServerInfo], list["Connection"]]:
        wanted: dict[str, ServerConfig] = {}
        idle = []
        with self._lock:
            for name, given in config.load(self.path)["mcpServers"].items():
                try:
                    (server := ServerConfig.of(name, given)).hide_secrets(self._keys)
                except InputError as error:
                    idle.append(ServerInfo(name=name, target="", enabled=True, problem=str(error)))
                    continue
                if server.disabled:
                    idle.append(ServerInfo(name=name, target=self._shown(server), enabled=False))
                else:
                    wanted[name] = server
            connections = self._connect(wanted)
        for connection in connections:
            connection.wait(stop)
        return [*map(self._info, connections), *idle], connections

    def _connect(self, wanted: Mapping[str, ServerConfig]) -> list["Connection"]:
        for name, old in [*self._connections.items()]:
            retry = old.problem and time.monotonic() > old.started_at + _RETRY_SECONDS
            if retry or old.config != wanted.get(name):
                self._connections.pop(name).close()
        for name in wanted.keys() - self._connections.keys():
            from thrice.tools.servers.connection import Connection

            new = Connection(name, wanted[name], self._keys, self._log, self._loop)
            self._connections[name] = new
        return [self._connections[name] for name in wanted]

    def _info(self, connection: "Connection") -> ServerInfo:
        return ServerInfo(
            name=connection.name,
            target=self._shown(connection.config),
            enabled=True,
            tools=tuple(tool.name for tool in connection.tools),
            problem=connection.problem,
        )

    def _shown(self, server: ServerConfig) -> str:
        return self._keys.redact(re.sub(r"(?<=://)[^/@\s]+@", "", server.target))

    def close(self) -> None:
        with self._lock:
            while self._connections:
                self._connections.popitem()[1].close()
            self._loop.close()

    def list(self) -> list[ServerInfo]:
        return self._started(StopSignal())[0]
