"""One entry: its editor, and all that can be done with it."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.memory import SHARED, Entry, Memory
from thrice_desktop.bridge import Bridge
from thrice_desktop.library.places import scope_in_words
from thrice_desktop.memory import wording
from thrice_desktop.memory.editor import EntryEditor
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.grounds import Grounds
from thrice_desktop.memory.story import Background, Questions, Story, read_story
from thrice_desktop.page import Project
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Button,
    ElidedLabel,
    Flow,
    Label,
    Panel,
    Rule,
    Scrolled,
    column,
    row,
)


class Detail(Panel):
    change_wanted = Signal(object)  # a function of the Memory, for the page to run
    erasure_wanted = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge, edits: Edits) -> None:
        super().__init__(role="card")
        self._thrice = thrice
        self._bridge = bridge
        self._project = Project()
        self._story: Story | None = None
        self.entry: Entry | None = None
        self._kind, self._state, self._scope = Badge(), Badge(), Badge()
        self.editor = EntryEditor(self.tr("Text"), edits)
        self.why, self.record = Label(role="small", wrap=True), ElidedLabel(role="small")
        self.questions, self.grounds, self.background = Questions(), Grounds(), Background()
        self._build_buttons()
        self._saving = Panel(row(STRETCH, self.revert, self.save))
        content = column(
            Panel(Flow(self._kind, self._state, self._scope)),
            self.questions,
            self.editor,
            self._saving,
            self.why,
            row((self.record, 1), self.up, self.down, spacing=2),
            Panel(Flow(self.pin, self.switch, self.erase, self.rescope)),
            Rule(),
            self.grounds,
            self.background,
            STRETCH,
            spacing=10,
            margins=(14, 12, 14, 10),
        )
        self.setLayout(column(Scrolled(content), margins=2))
        self.editor.textChanged.connect(self._show_saving)
        self.editor.sent.connect(self._save)
        self.questions.change_wanted.connect(self.change_wanted)
        self.grounds.change_wanted.connect(self.change_wanted)
        self.background.change_wanted.connect(self.change_wanted)

    def _build_buttons(self) -> None:
        self.save = Button(self.tr("Save"), self._save, kind="primary")
        self.revert = Button(self.tr("Cancel"), self.editor.revert)
        self.up = Button(
            "", lambda: self._do(lambda m, e: m.vote(e.id, True)), icon="thumbs-up", kind="quiet"
        )
        self.down = Button(
            "", lambda: self._do(lambda m, e: m.vote(e.id, False)), icon="thumbs-down", kind="quiet"
        )
        self.pin = Button("", lambda: self._do(lambda m, e: m.pin(e.id, not e.pinned)), icon="pin")
        self.pin.setToolTip(self.tr("A pinned memory goes into every task."))
        self.switch = Button("", lambda: self._do(_switch))
        self.rescope = Button("", self._rescope)
        self.erase = Button(
            self.tr("Erase"),
            lambda: self.erasure_wanted.emit(self.entry),
            icon="trash-2",
            kind="danger",
        )

    def show_entry(self, entry: Entry, project: Project, why: str = "") -> None:
        is_new = not self.entry or self.entry.id != entry.id
        self.editor.show_entry(entry)
        self.editor.setReadOnly(entry.kind == "passage")  # it follows its file, which would undo it
        self.entry, self._project = entry, project
        kind = wording.look_of(entry)
        self._kind.set(kind.icon, kind.word)
        self._state.set(*wording.state_look(entry.state))
        self._scope.set(
            "globe" if entry.namespace == SHARED else "folder",
            scope_in_words(entry.namespace, project),
        )
        self.why.say(why)
        self.record.setText(wording.record_in_words(entry).capitalize())
        self._show_actions(entry)
        if is_new:
            self._show_story(None)
        thrice = self._thrice
        self._bridge.call(
            self, lambda: read_story(thrice.memory, entry.id), self._show_story, latest="story"
        )

    def drop(self, entry_id: str) -> None:
        """Let go of an entry that was erased."""
        if self.entry and self.entry.id == entry_id:
            self.entry = None
            self.editor.show_entry(None)
            self._show_story(None)

    def _show_actions(self, entry: Entry) -> None:
        for button, votes, name in (
            (self.up, entry.upvotes, self.tr("Helpful")),
            (self.down, entry.downvotes, self.tr("Not helpful")),
        ):
            button.set(f"{votes:,}")
            button.setAccessibleName(name)
            button.setToolTip(name)
        self.pin.set(self.tr("Unpin") if entry.pinned else self.tr("Pin"))
        self.pin.setVisible(entry.state == "active" and entry.kind != "episode")
        if entry.state == "active":
            self.switch.set(self.tr("Disable"), "archive")
        elif entry.state in ("candidate", "quarantined"):
            self.switch.set(self.tr("Approve"), "check")
        else:
            self.switch.set(self.tr("Restore"), "archive-restore")
        is_shared = entry.namespace == SHARED
        if is_shared:
            self.rescope.set(self.tr("Use only here"), "folder")
        else:
            self.rescope.set(self.tr("Use everywhere"), "globe")
        can_move = entry.kind not in ("passage", "episode")
        self.rescope.setVisible(can_move and not (is_shared and self._project.namespace == SHARED))

    def _show_story(self, story: Story | None) -> None:
        if story != self._story:
            self._story = story
            self.questions.show_story(story)
            self.grounds.show_story(story)
            self.background.show_story(story)

    def _show_saving(self) -> None:
        self._saving.setVisible(self.editor.edited is not None)

    def _save(self) -> None:
        if (text := self.editor.edited) is not None:
            self._do(lambda memory, entry: memory.edit(entry.id, text))

    def _rescope(self) -> None:
        here = self._project.namespace
        self._do(lambda m, e: m.move(e.id, here if e.namespace == SHARED else SHARED))

    def _do(self, change: Callable[[Memory, Entry], object]) -> None:
        if entry := self.entry:
            self.change_wanted.emit(lambda memory: change(memory, entry))


def _switch(memory: Memory, entry: Entry) -> Entry:
    return memory.disable(entry.id) if entry.state == "active" else memory.restore(entry.id)
