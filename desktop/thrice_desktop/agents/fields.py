"""The fields of one agent."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from thrice.agents.agent import Agent
from thrice.tools.records import ToolInfo
from thrice_desktop.languages import shipped_in_words
from thrice_desktop.widgets import (
    STRETCH,
    CheckBox,
    Choice,
    Disclosure,
    Field,
    Flow,
    Label,
    Panel,
    Segments,
    TextBox,
    clear,
    column,
    row,
    tooltip,
)


def _named(words: str, control: QWidget) -> QLayout:
    return column(Label(words, "caption"), control, spacing=4)


class AgentForm(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._agent: Agent | None = None
        self.models: Sequence[str] = ()
        self.tools: Sequence[ToolInfo] = ()
        self.name = Field(self.tr("Name"))
        modes = {"do": self.tr("Do"), "ask": self.tr("Ask"), "review": self.tr("Review")}
        self.mode = Segments(self.tr("Usual mode"), modes)
        self.role = TextBox(self.tr("Role"), self.tr("For example: You edit letters to customers."))
        self.constraints = TextBox(self.tr("Constraints"), self.tr("One a line"))
        self.goals = TextBox(self.tr("Its own goals"), self.tr("One a line"))
        self.all_tools = CheckBox(self.tr("May use every tool"))
        self._ticks: dict[str, CheckBox] = {}
        self._tool_flow = Flow(spacing=12)
        self._tool_box = Panel(self._tool_flow)
        self.all_tools.toggled.connect(self._tool_box.setHidden)
        self.model = Choice(self.tr("Model"))
        self.namespace = Field(self.tr("Memory namespace"), self.tr("That of the project"))
        sharing = self.tr("Agents with the same namespace share what they learn.")
        advanced = Panel(
            column(
                _named(self.tr("Model"), self.model),
                _named(self.tr("Memory namespace"), self.namespace),
                Label(sharing, "small", wrap=True),
            )
        )
        # It must have a parent before the disclosure is first opened.
        advanced.setParent(self)
        advanced.hide()
        self.setLayout(
            column(
                row(
                    (_named(self.tr("Name"), self.name), 1),
                    _named(self.tr("Usual mode"), self.mode),
                ),
                _named(self.tr("Role"), self.role),
                _named(self.tr("Constraints"), self.constraints),
                _named(self.tr("Its own goals, for when you give it none"), self.goals),
                column(
                    Label(self.tr("Tools"), "caption"), self.all_tools, self._tool_box, spacing=4
                ),
                Disclosure(self.tr("Advanced"), lambda: advanced, role="strong"),
                STRETCH,
                spacing=12,
                margins=(0, 0, 10, 0),
            )
        )
        self._loaded: dict[str, Any] = self._typed()

    @property
    def is_edited(self) -> bool:
        return self._typed() != self._loaded

    def load(self, agent: Agent | None) -> None:
        """None is a new agent."""
        self._agent = agent
        self.name.setText(shipped_in_words(agent.name) if agent else "")
        self.mode.choose(agent.mode if agent else "do")
        self.role.setPlainText(shipped_in_words(agent.role) if agent else "")
        self.constraints.setPlainText(
            "\n".join(map(shipped_in_words, agent.constraints if agent else ()))
        )
        self.goals.setPlainText("\n".join(map(shipped_in_words, agent.goals if agent else ())))
        self.namespace.setText((agent and agent.namespace) or "")
        model = (agent and agent.model) or ""
        names = {name: name for name in filter(None, [*self.models, model])}
        self.model.offer({"": self.tr("The one in use")} | names)
        self.model.choose(model)
        self._list_tools(agent.tools if agent else None)
        self._loaded = self._typed()

    def agent(self) -> Agent:
        """Raises `InputError`. Untouched fields stay as they are, such as a goal of many lines."""
        typed = self._typed()
        if self._agent is None:
            return Agent(**typed)
        return self._agent.changed(**{k: v for k, v in typed.items() if v != self._loaded[k]})

    def _typed(self) -> dict[str, Any]:
        ticked = [name for name, tick in self._ticks.items() if tick.isChecked()]
        return {
            "name": self.name.text(),
            "mode": self.mode.value,
            "role": self.role.text,
            "constraints": [line for line in self.constraints.text.split("\n") if line.strip()],
            "goals": [line for line in self.goals.text.split("\n") if line.strip()],
            "tools": None if self.all_tools.isChecked() else ticked,
            "model": self.model.value or None,
            "namespace": self.namespace.text().strip() or None,
        }

    def _list_tools(self, allowed: Sequence[str] | None) -> None:
        clear(self._tool_flow)
        about = {tool.name: shipped_in_words(tool.description) for tool in self.tools}
        self._ticks = {}
        for name in dict.fromkeys([*about, *(allowed or ())]):
            tick = self._ticks[name] = CheckBox(name, allowed is None or name in allowed)
            tick.setMinimumWidth(136)
            tick.setToolTip(tooltip(about.get(name, "")))
            self._tool_flow.addWidget(tick)
        self.all_tools.setChecked(allowed is None)
