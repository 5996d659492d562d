"""One pass under way: its means, its limits, and the log of what it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from thrice.journal import Journal
from thrice.memory import Entry, Memory, Selection, State, is_learned, needs_approval
from thrice.memory.proposals import ProposalKind, Proposals
from thrice.reflection.budget import Budget
from thrice.reflection.log import Log
from thrice.reflection.passes.generalizing import level_of
from thrice.reflection.records import Activity, Change, Pass, Reason
from thrice.reflection.scores.payoffs import Payoffs
from thrice.thinking import Thinker
from thrice.thinking.mind import Mind

SHARE_CHANGED = 0.3
DEEPEST = 3
_MOST_PROPOSALS = 10  # open at once


def guidance(memory: Memory, *states: State, namespace: str | None = None) -> list[Entry]:
    """Rules and lessons, the newest first."""
    return memory.entries(Selection(namespace, states, ("rule", "lesson")))


def changes_allowed(memory: Memory) -> int:
    held = guidance(memory, "active", "candidate")
    learned = sum(is_learned(entry) and not needs_approval(entry) for entry in held)
    return max(1, int(learned * SHARE_CHANGED))


@dataclass
class ReflectionPass:
    record: Pass
    log: Log[Pass]
    journal: Journal
    memory: Memory
    budget: Budget
    payoffs: Payoffs
    proposals: Proposals

    @property
    def mind(self) -> Mind:
        return Thinker(self.budget).mind(stop=self.budget.stop, background=True)

    def note(self, **fields: Any) -> None:
        spent = {"tokens": self.budget.tokens, "seconds": round(self.budget.seconds, 2)}
        self.record = self.log.save(self.record.model_copy(update=fields | spent))

    def has_room(self, *entries: Entry, new: int = 0) -> bool:
        changed = {change.entry_id for change in self.record.changes} | {e.id for e in entries}
        return len(changed) + new <= self.record.allowed

    def may_propose(self) -> bool:
        return len(self.proposals.of_reflection()) < _MOST_PROPOSALS

    def worth_trying(self, activity: Activity) -> bool:
        self.budget.stop.raise_if_set()
        if self.payoffs.allows(self.budget.name, activity):
            return True
        self.note(spared=tuple(dict.fromkeys([*self.record.spared, activity])))
        return False

    @contextmanager
    def logged(self) -> Iterator[None]:
        """A change and its line in the log are written together, or neither is."""
        before = self.record
        try:
            with self.journal.database.transaction():
                yield
        except BaseException:
            self.record = before
            raise

    def wrote(self, entry: Entry, reason: Reason) -> None:
        change = Change(entry_id=entry.id, reason=reason, before=None, after=entry.state)
        depth = max(self.record.depth, level_of(entry))
        self.note(changes=(*self.record.changes, change), depth=depth)

    def move(self, entry: Entry, state: State, reason: Reason, by: Entry | None = None) -> None:
        """Nothing happens if the user has changed the entry since it was read."""
        with self.logged():
            present = self.memory.get(entry.id)
            if not present or _said(present) != _said(entry) or entry.state == state:
                return
            if by:
                self.memory.supersede(entry.id, by.id)
            else:
                self.memory.set_state(entry.id, state)
            change = Change(entry_id=entry.id, reason=reason, before=entry.state, after=state)
            self.note(changes=(*self.record.changes, change))

    def propose(self, kind: ProposalKind, *entries: Entry, suggested: Entry | None = None) -> None:
        with self.logged():
            number = self.proposals.add(kind, entries, suggested)
            self.note(proposals=(*self.record.proposals, number))

    def has_seen(self, subject: str) -> bool:
        sql = "SELECT 1 FROM curated WHERE subject = ?"
        return bool(self.journal.database.query(sql, [subject]))

    def saw(self, subject: str) -> None:
        with self.journal.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO curated VALUES (?)", [subject])


def _said(entry: Entry) -> tuple[object, ...]:
    return entry.state, entry.text, entry.pinned, entry.source.origin


def undo_pass(record: Pass, memory: Memory, proposals: Proposals) -> None:
    """What it wrote goes to the archive. An entry that has moved on since is left as it is."""
    for proposal in proposals.of_reflection():
        if proposal.id in record.proposals:
            proposals.dismiss(proposal.id)
    for change in reversed(record.changes):
        if not (entry := memory.get(change.entry_id)):
            continue
        if change.before is None and is_learned(entry) and entry.source.origin != "user":
            memory.disable(entry.id)
        elif change.before and entry.state == change.after:
            memory.set_state(entry.id, change.before)
