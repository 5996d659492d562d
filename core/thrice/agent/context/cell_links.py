"""Where in the tables the things that a goal names are."""

import calendar
import re
from collections.abc import Iterator

from thrice.agent.goal.file_kinds import mentions
from thrice.helpers.sql import Database, Stored
from thrice.helpers.sql_names import quoted
from thrice.text import STOP_WORDS, stem, words

_LINKED_VALUES = 3000  # of a column
_MOST_PLACES = 4


def cell_links(database: Database, goal: str) -> Iterator[tuple[str, str]]:
    """A line on each cell that the goal mentions, with the cell if it is mentioned whole."""
    headings = {word for stored in database.tables for real in stored.names for word in words(real)}
    stems = set(map(stem, headings))  # "schools" means the rows of school_name, and no one cell
    asked = {word for word in words(goal) if len(word) > 3 and stem(word) not in stems} - STOP_WORDS
    # A small model queries the table that is named to it, so only the likeliest ones are.
    places: dict[str, dict[str, tuple[int, bool]]] = {}
    near: dict[str, list[str]] = {}
    for stored in database.tables:
        for place, name in enumerate(stored.names.values()):
            column = f"{stored.name}.{name}" if len(database.tables) > 1 else name
            if stored.table.types[place] == "date":
                for number, month in enumerate(calendar.month_name):
                    if month and re.search(rf"\b{month}\b", goal, re.I if len(month) > 3 else 0):
                        yield f"{month} is {column} LIKE '%-{number:02}-%'", ""
                continue
            is_text = stored.table.types[place] == "text"
            cells = database.values(stored, name, _LINKED_VALUES) if is_text else []
            cells += [row.cells[place] for row in stored.table.set_aside]
            texts = [
                c for c in cells if isinstance(c, str) and len(c) < 60 and _telling(c, headings)
            ]
            whole = [text for text in texts if mentions(goal, text)]
            for text in whole:
                is_a_key = len(cells) >= min(stored.count, _LINKED_VALUES)
                places.setdefault(text, {})[column] = _fit(stored, goal), is_a_key
            partly = [
                text
                for text in texts
                if len(asked.intersection(words(text))) >= len(words(text)) / 2
            ]
            if partly and not whole:
                near[column] = partly
    named = {word for text in places for word in words(text)}
    for column, texts in near.items():
        if others := [text for text in texts if asked.intersection(words(text)) - named]:
            yield f"{column} has {', '.join(map(quoted, others[:2]))}", ""
    for text, fits in places.items():
        best = max(fits.values())[0]
        columns = sorted(
            (c for c in fits if fits[c][0] == best), key=fits.__getitem__, reverse=True
        )
        yield f"{quoted(text)} is in {', '.join(columns[:_MOST_PLACES])}", text


def _fit(stored: Stored, goal: str) -> int:
    """How many of the goal's words a table has in its headings, and again in its name."""
    asked = {stem(word) for word in words(goal) if word not in STOP_WORDS}
    texts = (stored.name, " ".join([stored.name, *stored.names.values()]))
    return sum(len(asked.intersection(map(stem, words(t.replace("_", " "))))) for t in texts)


def _telling(cell: str, headings: set[str]) -> bool:
    own = set(words(cell)) - STOP_WORDS - headings
    return any(not word.isdigit() and (len(word) > 2 or not word.isascii()) for word in own)
