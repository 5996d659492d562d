"""What paired passes and failures show: the exact sign test, as an interval."""

from math import comb

from thrice.reflection.records import Verdict

_TAIL = 0.025  # on each side
_LITTLE = 0.15  # a share of the tasks


def exact_interval(hits: int, tries: int) -> tuple[float, float]:
    """Clopper and Pearson's. It leaves out a half just when the sign test gives p < 0.05."""
    return _lower_bound(hits, tries), 1 - _lower_bound(tries - hits, tries)


def _lower_bound(hits: int, tries: int) -> float:
    low, high = 0.0, 1.0
    for _ in range(40 if hits else 0):
        p = (low + high) / 2
        chance = sum(comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(hits, tries + 1))
        low, high = (p, high) if chance < _TAIL else (low, p)
    return low


def verdict_of(helped: int, hurt: int, tied: int) -> Verdict:
    low, high = exact_interval(helped, helped + hurt)
    if low > 0.5:
        return "helps"
    if high < 0.5:
        return "hurts"
    _, differing = exact_interval(helped + hurt, helped + hurt + tied)
    return "no_difference" if differing < _LITTLE else "too_few"
