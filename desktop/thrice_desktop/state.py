"""What the window remembers between starts: projects, unsent text, the open task, its size."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer
from PySide6.QtCore import QObject, QTimer

from thrice.agent.checks import Check
from thrice.errors import ThriceError
from thrice.events import Approval, Mode
from thrice.settings import StoredChoices
from thrice_desktop.bridge import Bridge

SAVE_DELAY_MILLISECONDS = 600

# Whole, though defaults are not stored: without its `kind`, "lacks" is read back as "contains".
Checks = Annotated[
    tuple[Check, ...], PlainSerializer(lambda checks: [check.model_dump() for check in checks])
]


class Draft(BaseModel):
    """All that the composer holds."""

    model_config = ConfigDict(frozen=True, extra="allow")

    mode: Mode | Literal["plan"] = "do"
    goals: tuple[str, ...] = ("",)
    files: tuple[str, ...] = ()
    done_when: Checks = ()
    quick: bool = False
    angles: tuple[str, ...] = ()  # a review's own angles are the lines of its goal
    diff: str | None = None
    temperature: float | None = None
    cache: bool = True
    memory: bool = True
    protect: tuple[str, ...] = ()
    approval: Approval | None = None  # None is the setting's
    agent: str | None = None


class ProjectRules(BaseModel):
    """What each new task in a folder starts with."""

    model_config = ConfigDict(frozen=True)

    done_when: Checks = ()
    protect: tuple[str, ...] = ()


class Queued(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    folder: str | None
    draft: Draft


class Reply(BaseModel):
    """What is being typed under a task."""

    model_config = ConfigDict(frozen=True)

    text: str
    files: tuple[str, ...] = ()


class WindowState(StoredChoices):
    welcomed: bool = False
    geometry: str = ""
    folder: str | None = None
    folders: tuple[str, ...] = ()  # the latest first
    drafts: dict[str, Draft] = Field(default_factory=dict)  # by folder; "" is no folder
    open_task: str | None = None
    rules: dict[str, ProjectRules] = Field(default_factory=dict)  # by folder
    queue: tuple[Queued, ...] = ()
    replies: dict[str, Reply] = Field(default_factory=dict)  # by run
    edits: dict[str, str] = Field(default_factory=dict)  # unsaved wordings, by memory entry


class StateFile(QObject):
    """Saved soon after each change, off the GUI thread."""

    def __init__(self, home: Path, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._path = home / "window.json"
        self._bridge = bridge
        self._writing = threading.Lock()
        self.problem: ThriceError | None = None
        try:
            self.state = WindowState.load(self._path)
        except ThriceError as error:
            # It may be a newer Thrice's or hold unsent text, so it is not written over.
            self.state, self.problem = WindowState(), error
        self._saved = self.state
        self._delay = QTimer(self, interval=SAVE_DELAY_MILLISECONDS, singleShot=True)
        self._delay.timeout.connect(self._save_in_background)

    def update(self, **values: object) -> None:
        self.state = self.state.model_copy(update=values)
        self._delay.start()

    def add_typing(self, text: str) -> None:
        """Put `text` after whatever the last goal of the open project holds."""
        key = self.state.folder or ""
        rules = self.state.rules.get(key, ProjectRules())
        draft = self.state.drafts.get(key, Draft(done_when=rules.done_when, protect=rules.protect))
        *earlier, last = draft.goals
        goals = (*earlier, f"{last}\n{text}" if last else text)
        self.update(drafts=self.state.drafts | {key: draft.model_copy(update={"goals": goals})})

    def close(self) -> None:
        self._delay.stop()
        with suppress(ThriceError):  # nobody is left to tell
            self._save()

    def _save_in_background(self) -> None:
        self._bridge.call(self, self._save)

    def _save(self) -> None:
        with self._writing:
            state = self.state
            if self.problem is None and state != self._saved:
                state.save(self._path)
                self._saved = state
