"""Which rows and columns of a changed table are which of the old one."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import takewhile

Keys = dict[int, dict[int, Hashable]]  # what the filled cells hold, by row and column

_COMMON = 20  # a value in more rows than this does not tell a row


@dataclass
class Alignment:
    rows: dict[int, int]
    columns: dict[int, int]

    def pairs(self, before: Keys) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        """Each old cell whose row and column are still there, with its new place."""
        for row, new_row in self.rows.items():
            for column in before[row].keys() & self.columns.keys():
                yield (row, column), (new_row, self.columns[column])


def align(before: Keys, after: Keys) -> Alignment:
    columns = _columns(before, after)
    old = {n: {columns[c]: v for c, v in row.items() if c in columns} for n, row in before.items()}
    shared = set(columns.values())
    new = {n: {c: v for c, v in row.items() if c in shared} for n, row in after.items()}
    return Alignment(dict(sorted(_rows(old, new).items())), columns)


def _columns(before: Keys, after: Keys) -> dict[int, int]:
    old, new = _values_by_column(before), _values_by_column(after)
    pairs = {c: c for c in old if c in new and old[c] == new[c]}
    likeness = [
        (len(old[a] & new[b]) / min(len(old[a]), len(new[b])), -abs(a - b), a, b)
        for a in old.keys() - pairs
        for b in new.keys() - pairs
        if abs(a - b) <= 50
    ]
    taken = set(pairs.values())
    for share, _, a, b in sorted(likeness, reverse=True):
        if share >= 0.5 and a not in pairs and b not in taken:
            pairs[a] = b
            taken.add(b)
    return _by_neighbours(pairs, sorted(old), set(new))


def _values_by_column(keys: Keys) -> dict[int, set[Hashable]]:
    columns = defaultdict(set)
    for row in keys.values():
        for column, value in row.items():
            columns[column].add(value)
    return dict(columns)


def _in_place(old: Keys, new: Keys) -> dict[int, int]:
    """Equal rows, paired so that rows which occur twice are not taken to have moved."""
    if len(old) == len(new):
        return {a: b for a, b in zip(old, new, strict=True) if old[a] == new[b]}

    def common(these: list[int], those: list[int]) -> list[tuple[int, int]]:
        return list(takewhile(lambda p: old[p[0]] == new[p[1]], zip(these, those, strict=False)))

    top = common(list(old), list(new))
    return dict(top + common(list(old)[len(top) :][::-1], list(new)[len(top) :][::-1]))


def _rows(old: Keys, new: Keys) -> dict[int, int]:
    pairs = _in_place(old, new)
    equal: dict[Hashable, deque[int]] = defaultdict(deque)
    for number in sorted(new.keys() - pairs.values()):
        equal[frozenset(new[number].items())].append(number)
    for number in sorted(old.keys() - pairs):
        if waiting := equal.get(frozenset(old[number].items())):
            pairs[number] = waiting.popleft()
    free = new.keys() - pairs.values()
    holding = defaultdict(list)
    for number in sorted(free):
        for cell in new[number].items():
            holding[cell].append(number)
    likeness = []
    for number in old.keys() - pairs:
        lists = (holding.get(cell, []) for cell in old[number].items())
        votes = Counter(other for rows in lists if len(rows) <= _COMMON for other in rows)
        for other, shared in votes.most_common(3):
            likeness.append((shared / len(old[number]), -abs(other - number), number, other))
    for share, _, number, other in sorted(likeness, reverse=True):
        if share >= 0.5 and number not in pairs and other in free:
            pairs[number] = other
            free.remove(other)
    return _by_neighbours(pairs, sorted(old), set(new))


def _by_neighbours(pairs: dict[int, int], old: list[int], new: set[int]) -> dict[int, int]:
    """What has changed beyond recognition is known by its place after the one before it."""
    free, step = new - set(pairs.values()), 0
    for number in old:
        if number in pairs:
            step = pairs[number] - number
        elif number + step in free:
            pairs[number] = number + step
            free.remove(number + step)
    return pairs
