"""The worked examples that ship with Thrice, and which of them are like a goal."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Any, Generic, TypeVar

import numpy

from thrice.agent.checks.figures import is_one_number
from thrice.agent.context.example import Example
from thrice.agent.goal.file_kinds import KNOWN, PROSE, is_code, name_of, suffix_of
from thrice.agent.goal.goal import ANSWERS, CHANGES, Goal
from thrice.documents import is_packed, is_table
from thrice.events import Work
from thrice.matching import Features, TfIdf
from thrice.text import words

Label = TypeVar("Label")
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
_ALL = (*ANSWERS, *CHANGES)
_NAME = re.compile(r"\w[\w-]*\.[a-z]+")
_MARK = 1.8  # the weight of a kind of file, where a word has 1
_UNKNOWN = 3.5  # the weight of a word that no example has, where the rarest known one has about 7
_RIDGE = 0.3
_SHARPNESS = 8


@cache
def shipped() -> tuple[Example, ...]:
    folder = resources.files(__package__) / "shipped"
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".toml")), key=lambda f: f.name)
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return tuple(_example(row) for table in tables for row in table["example"])


def _example(row: dict[str, Any]) -> Example:
    work = _WORKS[row["strategy"], row["wants"]]
    return Example(
        row["goal"],
        row["strategy"],
        work,
        row["solution"].strip("\n"),
        row["files"],
        answer=row.get("answer", ""),
        command=row.get("command", ""),
    )


def nearest(goal: Goal, files: Sequence[str]) -> list[Example]:
    """All of them, by the words and the kinds of file that they share with the goal."""
    cosines = _index().cosines(_wording(_features(goal, files)))
    return [each for _, each in sorted(zip(cosines, shipped(), strict=False), key=lambda p: -p[0])]


def guessed(goal: Goal, files: Sequence[str]) -> Goal:
    """With its odds. Where no example is near, as for another language, they stay even."""
    features = _features(goal, files)
    works, sorts = _index().odds(features), _answers().odds(_wording(features))
    return replace(goal.with_odds(works), number_odds=sorts[True] / sum(sorts.values()))


class _Classifier(TfIdf, Generic[Label]):
    """A kernel ridge regression from a goal's words to its label."""

    def __init__(self, labelled: Sequence[tuple[Features, Label]]) -> None:
        super().__init__([features for features, _ in labelled], _UNKNOWN)
        places = {term: place for place, term in enumerate(self.rarity)}
        dense = numpy.zeros((len(labelled), len(places)), "float32")
        for row, vector in zip(dense, self.vectors, strict=True):
            row[[places[term] for term in vector]] = [*vector.values()]
        self._labels = list(dict.fromkeys(label for _, label in labelled))
        wanted = numpy.array([[own == each for each in self._labels] for _, own in labelled])
        kernel = dense @ dense.T + _RIDGE * numpy.eye(len(labelled))
        self._weights = numpy.linalg.solve(kernel, wanted - 1 / len(self._labels))

    def odds(self, features: Features) -> dict[Label, float]:
        scores = numpy.exp(_SHARPNESS * numpy.array(self.cosines(features)) @ self._weights)
        return dict(zip(self._labels, scores.tolist(), strict=True))


@cache
def _index() -> _Classifier[Work]:
    text = (resources.files(__package__) / "labelled_goals.toml").read_text(encoding="utf-8")
    rows = [(example.text, list(example.contents), example.work) for example in shipped()]
    for group in tomllib.loads(text)["group"]:
        rows += [(goal, group["files"], work) for work in _ALL for goal in group.get(work, ())]
    return _Classifier(
        [(_features(_plainly(goal, files), files), work) for goal, files, work in rows]
    )


@cache
def _answers() -> _Classifier[bool]:
    """Whether a question's answer is one number."""
    answered = [
        (_plainly(e.text, list(e.contents)), e.answer)
        for e in shipped()
        if e.answer and e.work in ANSWERS
    ]
    return _Classifier(
        [(_wording(_features(goal, ())), is_one_number(answer)) for goal, answer in answered]
    )


def _wording(features: Features) -> Features:
    """Which files there are tells the work well, but not which solution is alike."""
    return {t: weight * (0.25 if "<" in t or "file" in t else 1) for t, weight in features.items()}


def _plainly(text: str, files: Sequence[str]) -> Goal:
    """The examples' names are plain enough to be found many times faster than a user's."""
    named = tuple(name_of(path) for path in files if name_of(path) and name_of(path) in text)
    new = [name for name in _NAME.findall(text) if not any(name in known for known in named)]
    said = set(words(text))
    folders = tuple(name for path in files for name in path.split("/")[:-1] if name in said)
    return Goal(text, named, folders, tuple(name for name in new if suffix_of(name) in KNOWN))


def _features(goal: Goal, files: Sequence[str]) -> Features:
    """Files count by their kind, and not by their names."""
    text = goal.text.replace("?", " asks ").replace("？", " asks ")
    for path in (*goal.files, *goal.new):
        mark = " afile " if path in goal.files else " newfile "
        text = text.replace(path, mark).replace(name_of(path), mark)
    stems = [word[:_STEM] for word in words(text)]
    features = dict.fromkeys(stems, 1.0)
    features |= dict.fromkeys((" ".join(pair) for pair in pairwise(["^", *stems])), 0.6)
    kinds = _kinds(goal.files) or _kinds(files[:200])
    subject = kinds if goal.files or len(kinds) == 1 else {"mixed" if kinds else "nothing"}
    marks = [*subject, *(f"new {kind}" for kind in _kinds(goal.new))]
    marks += ["folder"] * bool(goal.folders)
    return features | {f"<{mark}>": _MARK for mark in marks}


def _kinds(paths: Iterable[str]) -> set[str]:
    return {_kind(path) for path in paths}


def _kind(path: str) -> str:
    if is_table(path):
        return "workbook" if is_packed(path) else "table"
    if is_code(path):
        return "code"
    return "prose" if suffix_of(path) in {*PROSE, "docx", "pdf"} else "other"
