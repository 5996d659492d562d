"""What the Memory page lists for a tab, its filters and a query. It runs on a worker."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from thrice.memory import Entry, Kind, Memory, Selection, State
from thrice.stopping import StopSignal
from thrice_desktop.widgets.long_list import Rows

IN_USE, SUGGESTED, RETIRED, CONFLICTS, PROPOSALS = range(5)
_STATES: dict[int, tuple[State, ...]] = {
    IN_USE: ("active",),
    SUGGESTED: ("candidate", "quarantined"),
    RETIRED: ("superseded", "archived"),
}
_MOST_FOUND = 50


class Listed(NamedTuple):
    entry: Entry
    relevance: float | None = None  # only in a search
    why: str = ""


def tab_of(state: State) -> int:
    return next(tab for tab, states in _STATES.items() if state in states)


@dataclass(frozen=True)
class View:
    tab: int
    namespace: str | None
    kinds: tuple[Kind, ...]
    query: str
    only: str = ""  # an entry that another page led to

    def counts(self, memory: Memory) -> list[int]:
        """One for each tab that lists entries."""
        counts = [memory.count(replace(self, tab=tab)._selection()) for tab in _STATES]
        return [*counts, len(self._disputed(memory))]

    def rows(self, memory: Memory, stop: StopSignal) -> Rows:
        if self.only and (entry := memory.get(self.only)):
            return Rows.of([Listed(entry)])
        if self.tab == PROPOSALS:
            return Rows.of([])
        if self.tab == CONFLICTS:
            wanted = self.query.casefold()
            return Rows.of(
                [Listed(e) for e in self._disputed(memory) if wanted in e.text.casefold()]
            )
        selection = self._selection()
        if self.query:
            found = memory.search(self.query, selection, _MOST_FOUND, stop)
            return Rows.of([Listed(r.entry, r.relevance, r.why) for r in found if r.relevance])
        return Rows(
            memory.count(selection),
            lambda limit, offset: [Listed(e) for e in memory.entries(selection, limit, offset)],
        )

    def _selection(self) -> Selection:
        return Selection(self.namespace, _STATES[self.tab], self.kinds)

    def _disputed(self, memory: Memory) -> list[Entry]:
        newer = {conflict.newer.id: conflict.newer for conflict in memory.conflicts(self.namespace)}
        return [entry for entry in newer.values() if not self.kinds or entry.kind in self.kinds]
