"""What surrounds an entry: its conflicts, its source and its history."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from thrice.memory import Choice, Entry, EntryConflict, Memory, Revision, Standing, Use
from thrice_desktop.memory import wording
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Button,
    Disclosure,
    ElidedLabel,
    Flow,
    Glyph,
    Label,
    Note,
    Panel,
    Tile,
    clear,
    column,
    restyle,
    row,
)

Change = Callable[[Memory], object]
_LONGEST_QUOTE = 400
_REVISIONS_SHOWN = 20
_USES_SHOWN = 5


class Story(NamedTuple):
    entry: Entry
    history: list[Revision]
    others: dict[str, Entry]  # those that its history names
    conflicts: list[EntryConflict]
    uses: list[Use]
    standing: Standing


def read_story(memory: Memory, entry_id: str) -> Story | None:
    if not (entry := memory.get(entry_id)):
        return None
    history = memory.history(entry_id)[-_REVISIONS_SHOWN:]
    ids = {entry.superseded_by, *(revision.other_id for revision in history)}
    others = {other.id: other for each in ids if each and (other := memory.get(each))}
    conflicts = memory.conflicts(entry_id=entry_id)
    uses = memory.uses(entry_id)[-_USES_SHOWN:]
    return Story(entry, history, others, conflicts, uses, memory.standing(entry_id))


class Questions(Panel):
    """What the user may want to decide about an entry."""

    change_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._cards = column()
        self.setLayout(self._cards)
        self.hide()

    def show_story(self, story: Story | None) -> None:
        clear(self._cards)
        for conflict in story.conflicts if story else ():
            self._cards.addWidget(self._conflict(conflict))
        if story and (successor := story.others.get(story.entry.superseded_by or "")):
            entry_id = story.entry.id
            undo = self._button(
                self.tr("Undo the replacement"), lambda memory: memory.undo_supersession(entry_id)
            )
            title = Note("history", self.tr("A later memory replaced this one"), role="strong")
            self._cards.addWidget(
                Panel(column(title, quote(successor.text), row(undo, STRETCH), margins=12), "well")
            )
        self.setVisible(self._cards.count() > 0)

    def _conflict(self, conflict: EntryConflict) -> QWidget:
        def keep(words: str, choice: Choice) -> Button:
            return self._button(words, lambda memory: memory.resolve(conflict.id, choice))

        box = column(
            Note("triangle-alert", self.tr("These may contradict each other"), "warn", "strong"),
            margins=12,
        )
        for title, entry in (
            (self.tr("Newer, {0}"), conflict.newer),
            (self.tr("Older, {0}"), conflict.older),
        ):
            when = Label(title.format(wording.day_in_words(entry.updated_at)), "small")
            box.addLayout(column(when, quote(entry.text), spacing=1))
        choices = Flow(
            keep(self.tr("Keep newer"), "newer"),
            keep(self.tr("Keep older"), "older"),
            keep(self.tr("Keep both"), "both"),
        )
        box.addWidget(Panel(choices))
        card = Panel(box, "well")
        restyle(card, ground="warn")
        return card

    def _button(self, words: str, change: Change) -> Button:
        return Button(words, partial(self.change_wanted.emit, change))


class Background(Panel):
    """Where an entry came from, where it was used, and what happened to it."""

    change_wanted = Signal(object)
    task_wanted = Signal(str)
    passage_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._box = column(spacing=6)
        self.setLayout(self._box)

    def show_story(self, story: Story | None) -> None:
        clear(self._box)
        if not story:
            return
        entry, source = story.entry, story.entry.source
        links = []
        if source.path:
            place = " · ".join(filter(None, [wording.origin_in_words(entry), source.heading]))
            links.append(link("file-text", place, partial(self.passage_wanted.emit, entry.id)))
        if source.run_id:
            links.append(self._task(self.tr("The task that it came from"), source.run_id))
        section(self._box, self.tr("Source"), links)
        section(
            self._box, self.tr("Last used in"), [self._use(use) for use in reversed(story.uses)]
        )
        section(
            self._box,
            self.tr("History"),
            [self._revision(story, each) for each in reversed(story.history)],
        )
        details = self.tr("Id: {0}\nNamespace: {1}").format(entry.id, entry.namespace)
        self._box.addWidget(
            Disclosure(
                self.tr("Advanced"),
                lambda: Panel(
                    column(Label(details, "code", wrap=True, selectable=True), margins=(6, 0, 0, 0))
                ),
                role="small",
            )
        )

    def _task(self, words: str, run_id: str) -> QWidget:
        return link("square-pen", words, partial(self.task_wanted.emit, run_id))

    def _use(self, use: Use) -> QWidget:
        words = {
            True: self.tr("Helped a task, {0}"),
            False: self.tr("Did not help a task, {0}"),
            None: self.tr("A task, {0}"),
        }[use.helped]
        return self._task(words.format(wording.day_in_words(use.at)), use.run_id)

    def _revision(self, story: Story, revision: Revision) -> QWidget:
        entry, other = story.entry, story.others.get(revision.other_id or "")
        line = row(ElidedLabel(wording.revision_in_words(revision), "muted"), STRETCH)
        undo: Change | None = None
        if (earlier := revision.text) and earlier != entry.text:
            undo = lambda memory: memory.edit(entry.id, earlier)  # noqa: E731
        elif other and other.superseded_by == entry.id:
            undo = lambda memory: memory.undo_supersession(other.id)  # noqa: E731
        if undo:
            back = partial(self.change_wanted.emit, undo)
            line.addWidget(Button(self.tr("Go back to this"), back, icon="undo-2", kind="icon"))
        line.addWidget(Label(wording.day_in_words(revision.at), "small"))
        box = column(line, spacing=0)
        if revision.text or revision.other_id:
            box.addWidget(quote(revision.text or (other.text if other else self.tr("(erased)"))))
        return Panel(box)


def section(box: QBoxLayout, title: str, widgets: list[QWidget]) -> None:
    if widgets:
        box.addLayout(column(Label(title, "strong"), *widgets, 6, spacing=4))


def quote(text: str) -> Label:
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return Label(shown, wrap=True, selectable=True)


def link(icon: str, words: str, action: Action) -> QWidget:
    face = row(
        Glyph(icon, "accent"),
        (ElidedLabel(words), 1),
        Glyph("chevron-right", size=14),
        margins=(10, 7, 8, 7),
    )
    return Tile(words, face, action)
