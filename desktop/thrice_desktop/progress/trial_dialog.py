"""Choosing what a trial compares."""

from typing import Any

from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.widgets import Choice, Dialog, Label, Number, setting, translate

_USUAL_TASKS = 12


class TrialDialog(Dialog):
    def __init__(self, parent: QWidget, thrice: Thrice, bridge: Bridge, available: int) -> None:
        super().__init__(parent, translate("TrialDialog", "Run a trial"))
        kinds = {"memory": self.tr("Memory on and off"), "critique": self.tr("Critique on and off")}
        self._kind = Choice(self.tr("Compare"), kinds)
        self._kind.setFixedWidth(260)  # a model's name would crowd out the words beside it
        self._tasks = Number(self.tr("Tasks"), 1, available)
        self._tasks.setValue(min(available, _USUAL_TASKS))
        self._tasks.setFixedWidth(110)
        about = self.tr(
            "Thrice does past tasks again on copies. Your files and memory stay as they are."
        )
        for part in (
            Label(about, "muted", wrap=True),
            setting(self._kind, self.tr("To try one lesson alone, open it in Memory.")),
            setting(self._tasks, self.tr("Each is done twice, so this can take a long time.")),
        ):
            self.body.addWidget(part)
        self.add_buttons(self.tr("Start the trial"), self.accept).setDefault(True)
        self.setMinimumWidth(600)

        def other_models() -> list[str]:
            state = current_state(thrice)
            return [
                each.name for each in state.models if each.can_chat and each.name != state.model
            ]

        bridge.call(self, other_models, self._offer)

    @property
    def choices(self) -> dict[str, Any]:
        kind, _, other = self._kind.value.partition(" ")
        return {"kind": kind, "other_model": other or None, "limit": int(self._tasks.value())}

    def _offer(self, names: list[str]) -> None:
        for name in names:
            self._kind.addItem(self.tr("This model and {0}").format(name), f"models {name}")
        options = self._kind.view()
        options.setMinimumWidth(options.sizeHintForColumn(0) + 2 * options.frameWidth())
