"""Who does a task, and how often it asks."""

from PySide6.QtCore import Signal

from thrice.agents.agent import Agent
from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import shipped_in_words
from thrice_desktop.state import Draft
from thrice_desktop.widgets import Panel, row
from thrice_desktop.widgets.menus import Picker


class Conduct(Panel):
    changed = Signal()
    mode_wanted = Signal(str)  # the usual one of the agent that was picked

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self._thrice, self._bridge = thrice, bridge
        self._agents: dict[str, Agent] = {}
        self._usual = thrice.settings.approval
        self.agent = Picker(self.tr("Agent"), "bot")
        self.agent.last_entry = ("pencil", self.tr("Edit agents…"), self._edit_agents)
        self.approval = Picker(self.tr("Approval"), "hand")
        self.approval.offer(
            {
                "each_step": self.tr("Ask me at each step"),
                "final_diff": self.tr("Ask me before applying"),
                "continuous": self.tr("Apply when there is no doubt"),
            }
        )
        self.setLayout(row(self.agent, self.approval, spacing=2))
        self._offer([])
        self.load(Draft())
        self.agent.changed.connect(self._agent_picked)
        self.approval.changed.connect(self.changed)

    @property
    def values(self) -> dict[str, str | None]:
        approval = None if self.approval.value == self._usual else self.approval.value
        return {"agent": self.agent.value or None, "approval": approval}

    @property
    def chosen_agent(self) -> Agent | None:
        return self._agents.get(self.agent.value)

    def load(self, draft: Draft) -> None:
        self.agent.show_value(draft.agent or "")
        self.approval.show_value(draft.approval or self._usual)

    def refresh(self) -> None:
        """The setting, or the list of agents, may have changed elsewhere."""
        if self.approval.value == self._usual:
            self.approval.show_value(self._thrice.settings.approval)
        self._usual = self._thrice.settings.approval
        self._bridge.call(self, self._thrice.agents.list, self._offer, latest="agents")

    def _offer(self, agents: list[Agent]) -> None:
        self._agents = {agent.name: agent for agent in agents}
        self.agent.offer(
            {"": self.tr("General agent")} | {name: shipped_in_words(name) for name in self._agents}
        )

    def _agent_picked(self) -> None:
        if agent := self.chosen_agent:
            self.mode_wanted.emit(agent.mode)
        self.changed.emit()

    def _edit_agents(self) -> None:
        from thrice_desktop.agents.agent_dialog import AgentEditor

        editor = AgentEditor(self, self._thrice, self._bridge, self.agent.value)
        editor.saved.connect(self._agent_saved)
        editor.open()

    def _agent_saved(self, earlier: str, name: str) -> None:
        if earlier and earlier == self.agent.value:
            self.agent.choose(name)
        self.refresh()
