"""Every tool that is installed, beyond those of a run's own scratch copy."""

import copy
import re
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from thrice.errors import InputError
from thrice.journal import Database
from thrice.memory import Memory
from thrice.memory.proposals import Proposals
from thrice.messages import msg
from thrice.models.base import ToolCall
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.text import cut_middle, storable
from thrice.tools import built_in
from thrice.tools.base import BUILT_IN, Tool, ToolContext, ToolResult
from thrice.tools.custom import tools_of
from thrice.tools.hooks import AfterCall, BeforeCall, Hooks
from thrice.tools.keys import Keys
from thrice.tools.network_log import NetworkLog
from thrice.tools.plugins import load_plugins
from thrice.tools.records import NetworkRequest, ToolInfo, ToolProblem
from thrice.tools.servers.servers import Servers
from thrice.tools.shortlist import Ranker
from thrice.tools.waiting import EventLoop, call_apart
from thrice.tools.web.web_tools import WEB, Web

Offer = Callable[[Any], Iterable[Tool]]  # from a run's desk to tools for that run
_Before = TypeVar("_Before", bound=BeforeCall)
_After = TypeVar("_After", bound=AfterCall)
_Loaded = tuple[list[Tool], list[ToolProblem]]

_CHOICES = ("finish", "give_up", "none")  # what the model says in place of a tool
_RESULT_TOKENS = 12_000
_TURN_MARK = re.compile(r"<(?=\||｜|/?(?:start_of_turn|end_of_turn|tool_call|tool_response)>)")


class Toolbox:
    def __init__(
        self,
        home: Path,
        database: Database,
        memory: Memory,
        settings: Callable[[], Settings],
        tools: Iterable[object] = (),
        *,
        configure: Callable[..., object] | None = None,
    ) -> None:
        self.plugin_folder = home / "plugins"
        self.keys = Keys(home)
        self.proposals = Proposals(database, memory)
        self.hooks = Hooks()
        self.ranker = Ranker(memory)
        self.offers: list[Offer] = []
        self._settings, self._configure = settings, configure
        self._log, self._loop = NetworkLog(database, self.keys), EventLoop()
        self.servers = Servers(home / "mcp.json", self.keys, self._log)
        self.web = Web(settings, self._log, self._loop)
        self._lock = threading.RLock()
        self._added: list[Tool] = []
        self._plugins: _Loaded | None = None
        self.add(*tools)

    def close(self) -> None:
        """End the MCP servers that were started."""
        self.servers.close()
        self._loop.close()

    def add(self, *things: object) -> list[str]:
        """Functions, classes, objects or modules, for this instance. All or none."""
        if not things:
            return []
        new = [copy.copy(tool) for tool in tools_of(things)]
        with self._lock:
            taken = self._reserved() | {tool.name for tool in self._added}
            for tool in new:
                if tool.name in taken:
                    raise InputError(
                        msg("There is a tool {tool} already.", tool=tool.name),
                        msg("Rename the new one."),
                    )
                taken.add(tool.name)
                tool.source = "program"
            self._added += new
        return [tool.name for tool in new]

    def offer(self, factory: Offer) -> None:
        """Tools that are made for each run, and called on its thread."""
        self.offers.append(factory)

    def before_call(self, hook: _Before) -> _Before:
        """`hook(call)` refuses by returning False or a reason."""
        self.hooks.before.append(hook)
        return hook

    def after_call(self, hook: _After) -> _After:
        """`hook(call, result)` may return a text or a result to take its place."""
        self.hooks.after.append(hook)
        return hook

    def installed(self) -> list[ToolInfo]:
        return [
            ToolInfo(
                name=tool.name,
                description=self.keys.redact(tool.description),
                effect=tool.effect,
                source=tool.source,
                enabled=self.allows(tool.name) and (tool.source != WEB or self._settings().web),
                parameters=self.keys.redact_within(tool.parameters),
            )
            for tool in [*built_in.descriptions(), *self.web.tools, *self._load(StopSignal())[0]]
        ]

    def problems(self, stop: StopSignal | None = None) -> list[ToolProblem]:
        found = self._load(stop or StopSignal())[1]
        return [ToolProblem(source=p.source, cause=self.keys.redact(p.cause)) for p in found]

    def missing(self, names: Iterable[str]) -> list[str]:
        """Those that are not installed. One that is only turned off is not missing."""
        unknown = [name for name in names if name not in self._reserved()]
        known = {tool.name for tool in self._load(StopSignal())[0]} if unknown else set()
        return [name for name in unknown if name not in known]

    def reload(self) -> None:
        """Read the plugins again, and restart the servers."""
        with self._lock:
            self._plugins = None
        self.servers.close()

    def enable(self, name: str) -> None:
        """Enabling a web tool turns the web on."""
        off = self._settings().disabled_tools
        web_tools = [tool.name for tool in self.web.tools]
        if name in web_tools and not self._settings().web:
            self._change(name, {*off, *web_tools} - {name}, web=True)
        else:
            self._change(name, set(off) - {name})

    def disable(self, name: str) -> None:
        self._change(name, {*self._settings().disabled_tools, name})

    def network_log(self, limit: int = 200) -> list[NetworkRequest]:
        """The newest first."""
        return self._log.newest(limit)

    def clear_network_log(self) -> None:
        self._log.clear()

    def allows(self, name: str, only: Collection[str] | None = None) -> bool:
        return name not in self._settings().disabled_tools and (only is None or name in only)

    def require(self, name: str, only: Collection[str] | None = None) -> None:
        if not self.allows(name, only):
            raise InputError(
                msg("This task may not use {name}.", name=name),
                msg("Turn it on, or give it the tool."),
            )

    def extras(self, only: Collection[str] | None, stop: StopSignal) -> list[Tool]:
        """What a run may use besides the built-in tools."""
        web = self.web.tools if self._settings().web else []
        wants_none = only is not None and set(only) <= self._reserved()
        loaded = [] if wants_none else self._load(stop)[0]
        return [tool for tool in [*loaded, *web] if self.allows(tool.name, only)]

    def call(self, tool: Tool, call: ToolCall, context: ToolContext) -> ToolResult:
        """The result as the model and the journal may see it."""
        if tool.source == BUILT_IN:
            result = tool.call(call.arguments, context)
        else:
            seconds = tool.seconds or self._settings().tool_seconds
            result = call_apart(tool, call.arguments, context, seconds, self._loop)
        result = self.hooks.transformed(call, result)
        text = self.keys.redact(storable(str(result.text)))  # before a cut can split a key
        if tool.source != BUILT_IN:
            text = _TURN_MARK.sub("< ", text)  # a tokenizer would take it for the end of the data
        return ToolResult(cut_middle(text, _RESULT_TOKENS), result.ok)

    def _change(self, name: str, off: Collection[str], **more: object) -> None:
        if name not in self._settings().disabled_tools and self.missing([name]):
            raise InputError(
                msg("There is no tool {name}.", name=name),
                msg("Choose one from the list of tools."),
            )
        if self._configure is None:
            raise InputError("This toolbox cannot store settings.", "Set disabled_tools.")
        self._configure(disabled_tools=tuple(sorted(off)), **more)

    def _reserved(self) -> set[str]:
        return {*_CHOICES, *(t.name for t in [*built_in.descriptions(), *self.web.tools])}

    def _load(self, stop: StopSignal) -> _Loaded:
        with self._lock:
            self._plugins = plugins = self._plugins or load_plugins(self.plugin_folder)
            added = [*self._added]
        served = self.servers.load(stop)
        tools, clashes = self._named_apart([*plugins[0], *served[0]], added)
        return tools, [*plugins[1], *served[1], *clashes]

    def _named_apart(self, found: Sequence[Tool], tools: list[Tool]) -> _Loaded:
        """A server's tool whose name is taken gets the server's name before it."""
        problems = []
        taken = self._reserved() | {tool.name for tool in tools} if found else set()
        for tool in found:
            if tool.name in taken and tool.source.startswith("MCP "):
                server = re.sub(r"[^\w.-]", "_", tool.source.removeprefix("MCP "))
                tool = copy.copy(tool)
                tool.name = f"{server}_{tool.name}"
            if tool.name in taken:
                cause = msg("There is a tool {tool} already.", tool=tool.name)
                problems.append(ToolProblem(source=tool.source, cause=cause))
            else:
                taken.add(tool.name)
                tools.append(tool)
        return tools, problems
