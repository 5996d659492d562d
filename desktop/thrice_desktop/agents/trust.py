"""A folder's AGENTS.md, which is followed only once the user has read and trusted it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from thrice.agent.execution.instructions import Instructions
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import Button, CodeView, Dialog, ElidedLabel, Glyph, Label, Panel, row


class InstructionsNote(Panel):
    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(role="well")
        self._agents, self._bridge = thrice.agents, bridge
        self._folder: Path | None = None
        self._found: Instructions | None = None
        self._glyph, self._words = Glyph("file-text"), ElidedLabel()
        read = Button(self.tr("Read them…"), self._read, kind="quiet")
        self.setLayout(row(self._glyph, (self._words, 1), read, margins=(12, 3, 6, 3)))
        self.hide()

    def look_in(self, folder: Path | None) -> None:
        agents = self._agents
        if folder != self._folder:
            self.hide()
        self._folder = folder
        self._bridge.call(
            self, lambda: agents.instructions(folder) if folder else None, self._show, latest="look"
        )

    def _show(self, found: Instructions | None) -> None:
        self._found = found
        self.setVisible(found is not None)
        if found and found.trusted:
            self._glyph.set("shield-check", "good")
            self._words.setText(self.tr("Thrice follows the instructions in AGENTS.md."))
        elif found:
            self._glyph.set("shield-alert", "warn")
            self._words.setText(
                self.tr("The instructions in AGENTS.md have changed, and are not followed.")
                if found.changed
                else self.tr("AGENTS.md has instructions. They count only if you trust them.")
            )

    def _read(self) -> None:
        folder, found = self._folder, self._found
        assert folder is not None and found is not None
        dialog = Dialog(self, self.tr("This folder's instructions"))
        caution = self.tr(
            "Once you trust this text, the model reads it in every task here."
            " If the file changes, Thrice asks again."
        )
        dialog.body.addWidget(Label(caution, "muted", wrap=True))
        dialog.body.addWidget(CodeView("AGENTS.md", found.text, max_lines=None), 1)
        dialog.buttons.addWidget(Button(self.tr("Close"), dialog.reject))
        decide: Callable[[], None]
        if found.trusted:
            verb, decide = self.tr("Stop following them"), partial(self._agents.distrust, folder)
        else:
            verb, decide = self.tr("Trust them"), partial(self._agents.trust, folder, found.text)
        dialog.buttons.addWidget(Button(verb, dialog.accept, kind="primary"))
        dialog.accepted.connect(partial(self._decide, decide))
        dialog.resize(640, 460)
        dialog.open()

    def _decide(self, decide: Callable[[], None]) -> None:
        def look_again(error: ThriceError | None) -> None:
            if error:
                self._bridge.unhandled.emit(error)
            self.look_in(self._folder)

        self._bridge.call(self, decide, look_again, look_again)
