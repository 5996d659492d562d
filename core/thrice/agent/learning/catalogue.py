"""The worked examples that ship with Thrice, and which of them are like a goal."""

import math
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Any

from thrice.agent.context.example import Example
from thrice.agent.goal.file_kinds import PROSE, is_code, suffix_of
from thrice.agent.goal.goal import ANSWERS, CHANGES, Goal
from thrice.documents import is_table
from thrice.events import Work
from thrice.text import words

Vector = dict[str, float]
_WORKS: dict[tuple[str, str], Work] = {
    ("read", "answer"): "find",
    ("query", "answer"): "calculate",
    ("script", "answer"): "calculate",
    ("write", "answer"): "reply",
    ("query", "change"): "process",
    ("script", "change"): "process",
    ("edit", "change"): "edit",
    ("write", "change"): "write",
}
_STEM = 5
_VOTERS = 12
_SHARPNESS = 3


@cache
def shipped() -> tuple[Example, ...]:
    folder = resources.files(__package__) / "shipped"
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".toml")), key=lambda f: f.name)
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return tuple(_example(row) for table in tables for row in table["example"])


def _example(row: dict[str, Any]) -> Example:
    work = _WORKS[row["strategy"], row["wants"]]
    return Example(row["goal"], row["strategy"], work, row["solution"].strip("\n"), row["files"])


def nearest(goal: Goal, files: Sequence[str]) -> list[tuple[float, Example]]:
    """All of them, by the words and the kinds of file that they share with the goal."""
    rarity, vectors = _index()
    own = _weighted(_features(goal, files), rarity)
    likeness = (sum(own.get(term, 0) * w for term, w in vector.items()) for vector in vectors)
    return sorted(zip(likeness, shipped(), strict=True), key=lambda pair: -pair[0])


def odds_by(neighbours: Sequence[tuple[float, Example]]) -> dict[Work, float]:
    """The nearest vote. Where even they are far, as for another language, the odds stay even."""
    votes = dict.fromkeys((*ANSWERS, *CHANGES), 0.08**_SHARPNESS)
    for likeness, example in neighbours[:_VOTERS]:
        votes[example.work] += likeness**_SHARPNESS
    return votes


@cache
def _index() -> tuple[Vector, list[Vector]]:
    features = [_features(example.goal, list(example.contents)) for example in shipped()]
    holders = Counter(term for each in features for term in each)
    rarity = {term: math.log(1 + len(features) / count) for term, count in holders.items()}
    return rarity, [_weighted(each, rarity) for each in features]


def _weighted(features: Vector, rarity: Vector) -> Vector:
    vector = {term: weight * rarity[term] for term, weight in features.items() if term in rarity}
    length = math.hypot(*vector.values()) or 1
    return {term: weight / length for term, weight in vector.items()}


def _features(goal: Goal, files: Sequence[str]) -> Vector:
    """Files count by their kind, and not by their names."""
    text = goal.text
    for path in (*goal.files, *goal.new):
        text = text.replace(path, " afile " if path in goal.files else " newfile ")
    stems = [word[:_STEM] for word in words(text.replace("?", " asks ").replace("？", " asks "))]
    features = dict.fromkeys(stems, 1.0)
    features |= dict.fromkeys((" ".join(pair) for pair in pairwise(["^", *stems])), 0.6)
    kinds = _kinds(goal.files) or _kinds(files[:200])
    subject = kinds if goal.files or len(kinds) == 1 else {"mixed" if kinds else "nothing"}
    marks = [*subject, *(f"new {kind}" for kind in _kinds(goal.new))]
    marks += ["new"] * bool(goal.new) + ["folder"] * bool(goal.folders)
    return features | {f"<{mark}>": 2.0 for mark in marks}


def _kinds(paths: Iterable[str]) -> set[str]:
    return {_kind(path) for path in paths}


def _kind(path: str) -> str:
    if is_table(path):
        return "table"
    if is_code(path):
        return "code"
    return "prose" if suffix_of(path) in {*PROSE, "docx", "pdf"} else "other"
