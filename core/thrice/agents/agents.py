"""Saved agents: keeping them, moving them between machines, and running them."""

import builtins
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Unpack

from thrice.agent.execution import instructions
from thrice.agent.execution.instructions import Instructions
from thrice.agent.execution.request import RunOptions
from thrice.agent.execution.services import Approve
from thrice.agent.runs.recaps import recap
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Folder, Runner
from thrice.agents import portable_state
from thrice.agents.agent import Agent, key_of, parse_template
from thrice.agents.delegating import delegation_tools
from thrice.agents.roster import Roster, shipped
from thrice.documents import limits
from thrice.errors import InputError, NameTaken
from thrice.events import Frozen
from thrice.files import expanded, write_export
from thrice.memory import SHARED, ImportReport
from thrice.messages import msg

Origin = Literal["shipped", "edited", "own"]
Location = str | os.PathLike[str]
Template = Location | Mapping[str, Any]

_MOST_BYTES = 32 * 2**20


class MissingTools(InputError):
    """An agent names tools that are not installed."""


class Loaded(Frozen):
    agent: Agent
    memory: ImportReport
    missing_tools: tuple[str, ...]


class Agents:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._database = runner.services().journal.database
        self._roster = Roster(self._database)
        runner.services().toolbox.offer(lambda run: delegation_tools(run, self._roster))

    def list(self) -> list[Agent]:
        """The shipped ones first."""
        return [*self._roster.all().values()]

    def get(self, name: str) -> Agent:
        return self._roster.get(name)

    def origin(self, name: str) -> Origin:
        key = key_of(self.get(name).name)
        if key not in shipped():
            return "own"
        return "edited" if key in self._roster.saved() else "shipped"

    def save(self, agent: Agent | Mapping[str, Any], in_place_of: str | None = None) -> Agent:
        """It replaces the agent of its name. With `in_place_of`, it replaces that one only."""
        checked = agent.changed() if isinstance(agent, Agent) else Agent.from_dict(agent)
        self._roster.save(checked := self._without_keys(checked), in_place_of)
        return checked

    def delete(self, name: str) -> None:
        """An edited shipped agent goes back to how it came. What it learned stays in memory."""
        self._roster.delete(name)

    def missing_tools(self, agent: Agent) -> builtins.list[str]:
        return self._runner.services().toolbox.missing(agent.tools or ())

    def export(
        self, agent: Agent | str, file: Location | None = None, *, with_state: bool = False
    ) -> dict[str, Any]:
        """The template. Its state is what it learned, and which of its goals it has met."""
        agent, services = (
            self.get(agent) if isinstance(agent, str) else agent,
            self._runner.services(),
        )
        met = portable_state.met_goals(services, agent) if with_state else ()
        template = self._without_keys(agent.changed(met=met)).to_dict()
        if with_state:
            template["memory"] = services.toolbox.keys.redact_within(
                portable_state.memory_of(services, agent)
            )
        if file is not None:
            content = json.dumps(template, indent=2, ensure_ascii=False) + "\n"
            write_export(file, content.encode())
        return template

    def load(self, source: Template, *, approve_rules: bool = False) -> Agent:
        """Ready to run, with its state taken in, but not saved. Raises `MissingTools`."""
        template = _template(source)
        agent = _agent_in(template)
        self._require_tools(agent)
        self._restore(template, agent, approve_rules)
        return agent

    def add(
        self, source: Template, *, replace: bool = False, approve_rules: bool = False
    ) -> Loaded:
        """Load and save it, even if some of its tools have yet to be installed."""
        template = _template(source)
        agent = self._without_keys(_agent_in(template))
        if not replace and self._roster.all().get(key_of(agent.name), agent) != agent:
            raise NameTaken(
                msg("There is an agent {agent!r}.", agent=agent.name),
                msg("Replace it, or rename one."),
            )
        report = self._restore(template, agent, approve_rules)
        self._roster.save(agent)
        return Loaded(agent=agent, memory=report, missing_tools=tuple(self.missing_tools(agent)))

    def find(self, agent: Agent | Template) -> Agent:
        """By its name, or else from its file or template."""
        if isinstance(agent, Agent):
            return agent
        if isinstance(agent, str) and self._is_a_name(agent):
            return self.get(agent)
        return self.load(agent)

    def run(
        self,
        agent: Agent | Template,
        goals: str | Sequence[str] = (),
        folder: Folder = None,
        *,
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """With no goals, it works on those of its own that it has not met."""
        agent = self.find(agent)
        self._require_tools(agent)
        given = [goals] if isinstance(goals, str) else goals
        met = {} if given else {each.goal: each.answer for each in agent.met}
        if not (wanted := given or [goal for goal in agent.goals if goal not in met]):
            raise InputError(
                msg("{agent} has no open goal of its own.", agent=agent.name), msg("Give it one.")
            )
        options["namespace"] = options.get("namespace") or agent.namespace
        request = self._runner.request(wanted, agent.mode, folder, options)
        earlier = "\n".join(recap(goal, answer) for goal, answer in [*met.items()][-2:])
        own = {"persona": agent.persona, "tool_names": agent.tools, "earlier": earlier}
        return self._runner.start(request.model_copy(update=own), approve)

    def instructions(self, folder: Location) -> Instructions | None:
        """The folder's AGENTS.md, if it has one."""
        return instructions.instructions_in(self._database, Path(folder))

    def untrusted_instructions(self, folder: Location) -> str | None:
        """The text to show the user, if it is new or has changed since they trusted it."""
        found = self.instructions(folder)
        return found.text if found and not found.trusted else None

    def trust(self, folder: Location, shown: str | None = None) -> None:
        """Follow AGENTS.md as it reads now. Refused if that is not the text that was `shown`."""
        instructions.trust(self._database, Path(folder), shown)

    def distrust(self, folder: Location) -> None:
        instructions.distrust(self._database, Path(folder))

    def _is_a_name(self, text: str) -> bool:
        """Not a file's. An agent may be called "A/B tester", but "./writer" is not the Writer."""
        known = self._roster.all().get(key_of(text))
        if text.endswith(".json") or Path(text).name != text:
            return known is not None and known.name.casefold() == text.casefold()
        return known is not None or not os.path.isfile(text)  # noqa: PTH113 (that one raises)

    def _without_keys(self, agent: Agent) -> Agent:
        texts = agent.model_dump(include={"role", "goals", "constraints", "met"})
        return agent.changed(**self._runner.services().toolbox.keys.redact_within(texts))

    def _require_tools(self, agent: Agent) -> None:
        if missing := self.missing_tools(agent):
            raise MissingTools(
                msg(
                    "{agent} needs tools that are not installed: {missing}.",
                    agent=agent.name,
                    missing=", ".join(missing),
                ),
                msg("Install them, or take them off the agent's list."),
            )

    def _restore(self, template: Mapping[str, Any], agent: Agent, approved: bool) -> ImportReport:
        if not (template.get("memory") and agent.namespace):
            return ImportReport()
        services = self._runner.services()
        return portable_state.restore_memory(
            services, template["memory"], agent.namespace, approved
        )


def _agent_in(template: Mapping[str, Any]) -> Agent:
    """What a file brings never goes into the namespace that every run reads."""
    agent = Agent.from_dict(template)
    if template.get("memory") and agent.namespace in (None, SHARED):
        return agent.changed(namespace=f"agent-{key_of(agent.name)[:60]}")
    return agent


def _template(source: Template) -> Mapping[str, Any]:
    if isinstance(source, Mapping):
        return source
    path = expanded(source)
    return parse_template(limits.read_bytes(path, _MOST_BYTES), str(path))
