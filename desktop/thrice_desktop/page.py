"""What the window gives a page, and what it asks of one."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice_desktop.bridge import Bridge

if TYPE_CHECKING:
    from thrice.app import Thrice


@dataclass(frozen=True)
class Project:
    """A folder with a memory of its own. With no folder, it is the shared memory."""

    folder: Path | None = None
    namespace: str = "shared"


class Page(QWidget):
    task_requested = Signal(str)  # the id of a run to show on the Work page
    has_search = False  # without one, the Find key searches the tasks

    def __init__(self, thrice: "Thrice", bridge: Bridge) -> None:
        super().__init__()
        self.thrice = thrice
        self.bridge = bridge
        self.project = Project()

    def refresh(self) -> None:
        """Called whenever the page comes into view, and when `project` changes while it is."""

    def focus_search(self) -> None:
        """Called for the Find key."""
