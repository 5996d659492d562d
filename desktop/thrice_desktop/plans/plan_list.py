"""The project's plans, on the empty page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.plans.tree import Plan
from thrice_desktop.bridge import Bridge
from thrice_desktop.plans.parts import steps_done
from thrice_desktop.widgets import ElidedLabel, Glyph, Label, Panel, Tile, clear, column, row


class SavedPlans(Panel):
    chosen = Signal(str)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self._plans, self._bridge = thrice.plans, bridge
        self._rows = column(spacing=6)
        self.setLayout(column(Label(self.tr("Plans"), "caption"), self._rows))
        self.hide()

    def look_in(self, folder: Path | None) -> None:
        plans = self._plans
        self._bridge.call(
            self,
            lambda: [plan for plan in plans.list(folder) if folder or plan.folder is None],
            self._fill,
            latest="plans",
        )

    def _fill(self, plans: list[Plan]) -> None:
        clear(self._rows)
        self.setVisible(bool(plans))
        for plan in plans:
            face = row(
                Glyph("list-tree", "accent"),
                (ElidedLabel(plan.goal, "strong"), 1),
                Label(steps_done(plan), "small"),
                spacing=10,
                margins=(14, 11, 14, 11),
            )
            name = self.tr("Plan: {0}").format(plan.goal[:200])
            self._rows.addWidget(Tile(name, face, partial(self.chosen.emit, plan.id)))
