"""Whose words a lesson may be. Those of a file or the web need the user's approval."""

import io
import keyword
import re
import zipfile
from collections.abc import Sequence
from typing import Literal

from thrice.events import Event, ModelCalled, ToolReturned
from thrice.journal import Journal
from thrice.reflection.passes.cases import Case
from thrice.reflection.scores.measures import of_type
from thrice.text import words

_QUOTED_WORDS = 6
_SENTENCE_WORDS = 4
_RUN_OF_WORDS = re.compile(r"[^\W\d_]+(?:(?:,? |['’-])[^\W\d_]+)*")


def origin_of(
    lesson: str, case: Case, events: Sequence[Event], journal: Journal
) -> Literal["run", "file", "web"]:
    """A run that read from outside may have been told anything."""
    if of_type(events, ToolReturned):
        return "web"
    shown = [journal.prompt(call.prompt_id) or "" for call in of_type(events, ModelCalled)]
    length = min(_QUOTED_WORDS, len(words(lesson)))
    borrowed = _phrases(lesson, length) - _phrases(case.goal, length)
    quotes = any(borrowed & _phrases(text, length) for text in [*shown, case.finding])
    return "file" if quotes or _holds_a_files_sentence(case, journal) else "run"


def _holds_a_files_sentence(case: Case, journal: Journal) -> bool:
    """The lesson's writer read only the case, and may have put such a sentence in other words."""
    read = "\n".join([case.wrong, case.finding, case.right or ""])
    said = _prose_in(read) - _phrases(case.goal, _SENTENCE_WORDS)
    if not said:
        return False
    sql = "SELECT archive FROM task_inputs WHERE run_id = ? AND archive IS NOT NULL"
    for (archive,) in journal.database.query(sql, [case.run_id]):
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            texts = (files.read(name).decode(errors="ignore") for name in files.namelist())
            return any(said & _phrases(text, _SENTENCE_WORDS) for text in texts)
    return True  # nothing is left to show that it was not in a file


def _prose_in(text: str) -> set[tuple[str, ...]]:
    """Code such as `from shapes import area` is not prose."""
    found = {each for run in _RUN_OF_WORDS.findall(text) for each in _phrases(run, _SENTENCE_WORDS)}
    return {phrase for phrase in found if sum(map(keyword.iskeyword, phrase)) < 2}


def _phrases(text: str, length: int) -> set[tuple[str, ...]]:
    found = words(text)
    return {tuple(found[start : start + length]) for start in range(len(found) - length + 1)}
