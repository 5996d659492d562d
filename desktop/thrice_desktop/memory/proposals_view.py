"""Changes to the memory that wait for the user: from reflection, a task or a rule's words."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.feedback.checks import OfferedCheck, offered_checks
from thrice.memory.proposals import Proposal
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.memory.editor import EntryEditor
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.story import quote
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Button,
    Card,
    Label,
    Note,
    Panel,
    column,
    row,
)

Offer = Proposal | OfferedCheck
_MOST_SHOWN = 20


def open_proposals(thrice: Thrice) -> list[Offer]:
    return [
        *thrice.reflection.proposals(),
        *thrice.tools.proposals.list(),
        *offered_checks(thrice.memory),
    ]


class ProposalList(Panel):
    """Hidden while there are none."""

    changed = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge, banner: Banner, edits: Edits) -> None:
        super().__init__()
        self._thrice, self._bridge, self._banner = thrice, bridge, banner
        self._offers: Sequence[Offer] = ()
        self._edits = edits
        self._card = Card(self.tr("Waiting for your decision"))
        self.setLayout(column(self._card))
        self.changed.connect(edits.prune)

    def show_offers(self, offers: Sequence[Offer]) -> None:
        if offers != self._offers:
            self._offers = offers
            self._card.fill(*map(self._of, offers[:_MOST_SHOWN]))
        self.setVisible(bool(offers))

    def _of(self, offer: Offer) -> QWidget:
        if isinstance(offer, OfferedCheck):
            return self._of_rule(offer)
        return self._of_task(offer) if offer.run_id else self._of_reflection(offer)

    def _of_rule(self, offer: OfferedCheck) -> QWidget:
        decide = partial(self._thrice.decide_checks, offer.rule.id, only=[offer.check])
        return self._question(
            self.tr("Check this in each attempt?"),
            [
                Label(in_words(offer.check), wrap=True),
                Label(self.tr("Drawn from:"), "small"),
                _quoted(offer.rule.text),
            ],
            lambda: self._settle(partial(decide, True)),
            lambda: self._settle(partial(decide, False)),
        )

    def _of_reflection(self, proposal: Proposal) -> QWidget:
        title = {
            "rule": self.tr("Keep this rule?"),
            "merge": self.tr("Replace several memories with this one?"),
            "disable": self.tr("Stop using this memory?"),
            "contradiction": self.tr("These contradict each other. Keep only the last?"),
        }[proposal.kind]
        if proposal.kind == "rule" and proposal.suggested and proposal.suggested.kind == "fact":
            title = self.tr("Keep this conclusion?")
        parts: list[QWidget] = []
        if suggested := proposal.suggested:
            editor = EntryEditor(self.tr("The suggested wording"), self._edits)
            editor.show_entry(suggested)
            parts = [editor, Label(self.tr("Drawn from:"), "small")]
        parts += [_quoted(entry.text) for entry in proposal.entries]
        reflection = self._thrice.reflection

        def accept() -> None:
            reworded = self._edits.get(suggested.id) if suggested else None
            self._settle(partial(reflection.accept, proposal.id, reworded))

        def decline() -> None:
            if suggested:
                self._edits.keep(suggested.id, None)
            self._settle(partial(reflection.dismiss, proposal.id))

        return self._question(title, parts, accept, decline)

    def _of_task(self, proposal: Proposal) -> QWidget:
        title = {
            "add": self.tr("A task asks to remember this"),
            "change": self.tr("A task asks to change the first of these into the second"),
            "delete": self.tr("A task asks to disable this"),
        }[proposal.action]
        # In full: what is cut off here could not be consented to.
        texts = filter(None, [proposal.old_text, proposal.text])
        proposals = self._thrice.tools.proposals
        return self._question(
            title,
            [_quoted(text, whole=True) for text in texts],
            lambda: self._settle(partial(proposals.accept, proposal.id)),
            lambda: self._settle(partial(proposals.dismiss, proposal.id)),
        )

    def _question(
        self, title: str, parts: Sequence[QWidget], accept: Action, decline: Action
    ) -> QWidget:
        buttons = row(
            Button(self.tr("Accept"), accept, icon="check", kind="primary"),
            Button(self.tr("Decline"), decline),
            STRETCH,
        )
        return Panel(column(Note("sparkles", title, "accent", "strong"), *parts, buttons))

    def _settle(self, work: Callable[[], object]) -> None:
        def failed(error: ThriceError) -> None:
            self._banner.show_error(error)
            self.changed.emit()

        self._banner.hide()
        self._bridge.call(self, work, lambda _: self.changed.emit(), failed)


def _quoted(text: str, whole: bool = False) -> QWidget:
    label = Label(text, wrap=True, selectable=True) if whole else quote(text)
    return Panel(column(label, margins=(10, 0, 0, 0)), "quote")
