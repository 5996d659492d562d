"""Removing a forgotten text from the runs that used or quoted it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from sqlite3 import Connection
from typing import Any
from urllib.parse import unquote_plus

from pydantic import JsonValue

from thrice.journal.database import Database
from thrice.messages import msg

ERASED = "[erased]"
_SHORTEST = 4  # characters; anything shorter is in too many unrelated texts
_SHORTEST_SENTENCE = 16  # bytes, so that it suits Chinese too
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\n。！？]")
_CODE = re.compile(r"\w+(?:[-.:/@#$%&*+!]+\w+)*", re.ASCII)
_LONG_WORD = re.compile(r"[A-Za-z]{5,}")
# Fields that hold what somebody wrote. The others give an event its meaning and its form.
_PROSE = frozenset(
    {"goals", "text", "answer", "summary", "script", "output", "diff", "quote", "approach", "why"}
    | {"checks", "passed_checks", "still_passing", "expected", "happened", "doubts"}
    | {"cause", "remedy", "angles", "arguments", "detail", "options", "earlier", "corrections"}
    | {"after", "role", "constraints", "command"}
)
_JOB_PROSE = _PROSE - {"checks"} | {"goal", "scripts", "notes"}
_SITE = re.compile(r"\w+://[^/?#]*")


class Quotes:
    """Finds texts however they were capitalised, wrapped or ended."""

    def __init__(self, texts: Sequence[str], by_sentence: bool = False) -> None:
        pieces = {text.strip().rstrip(".!?。！？").rstrip() for text in texts}
        if by_sentence:
            sentences = (part.strip(" .!?") for t in texts for part in _SENTENCE_END.split(t))
            pieces |= {part for part in sentences if is_sentence(part)}
        longest_first = sorted((p for p in pieces if len(p) >= _SHORTEST), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern_for, longest_first)) or "(?!)", re.I)

    def erase(self, text: str) -> str:
        return self._pattern.sub(ERASED, text)

    def count(self, text: str) -> int:
        return len(self._pattern.findall(text))

    def erase_within(self, value: JsonValue) -> JsonValue:
        return _within(value, self.erase)


def _within(value: JsonValue, change: Callable[[str], str]) -> JsonValue:
    if isinstance(value, dict):
        return {key: _within(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_within(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def is_sentence(text: str) -> bool:
    return len(text.encode()) >= _SHORTEST_SENTENCE


def _pattern_for(text: str) -> str:
    body = r"\s+".join(map(re.escape, text.split()))
    # A single word is not quoted by a longer word that contains it.
    return rf"(?<![a-z0-9]){body}(?![a-z0-9])" if text.isalnum() and text.isascii() else body


def codes_in(text: str) -> list[str]:
    """Numbers, passwords and the like, which an answer repeats even when it rewords the rest."""
    return [word for word in _CODE.findall(text) if any(map(str.isdigit, word))]


def telling_words(text: str, goal: str) -> list[str]:
    """Longer words that a run cannot have had from its goal, such as a name or a passphrase."""
    return [word for word in _LONG_WORD.findall(text) if word.casefold() not in goal.casefold()]


def task_of(database: Database, run_id: str) -> str:
    """Its goal and its checks."""
    rows = database.query(
        "SELECT goal, json_extract(body, '$.checks') FROM runs"
        " LEFT JOIN events ON run_id = id AND seq = 1 AND json_valid(body) WHERE id = ?",
        [run_id],
    )
    return " ".join(text or "" for row in rows for text in row)


def runs_that_used(database: Database, memory_id: str) -> set[str]:
    rows = database.query("SELECT run_id FROM run_memories WHERE memory_id = ?", [memory_id])
    return {row[0] for row in rows}


def erase_from_run(database: Database, run_id: str, quotes: Quotes, *, used: bool) -> None:
    """A run that `used` the memory loses all its prompts. Any other loses those that quote it."""
    with database.transaction() as connection:
        touched = [
            _erase_prompts(connection, run_id, quotes, used),
            _erase_events(connection, run_id, quotes),
            _erase_tool_records(connection, run_id, quotes, used),
        ]
        connection.execute("DELETE FROM finished_steps WHERE run_id = ?", [run_id])
        if used or any(touched):
            connection.execute("DELETE FROM solutions WHERE run_id = ?", [run_id])
            for (goal,) in connection.execute("SELECT goal FROM runs WHERE id = ?", [run_id]):
                connection.execute(
                    "UPDATE runs SET goal = ?, cache_key = NULL WHERE id = ?",
                    [quotes.erase(goal), run_id],
                )


def mask_run(database: Database, run_id: str, mask: Callable[[str], str]) -> bool:
    """Whether its prompts or events held anything to mask. The task stays as the user gave it."""

    def in_event(body: str) -> str:
        try:
            event = json.loads(body)
        except ValueError:
            return mask(body)
        return body if (masked := in_prose(event, mask)) == event else _dump(masked)

    touched = False
    with database.transaction() as connection:
        for table, column, which, change in (
            ("prompts", "text", "1", mask),
            ("events", "body", "seq > 1", in_event),
        ):
            sql = f"SELECT rowid, {column} FROM {table} WHERE run_id = ? AND {which}"
            for row, text in connection.execute(sql, [run_id]).fetchall():
                if (new := change(text)) != text:
                    connection.execute(
                        f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [new, row]
                    )
                    touched = True
        for table in ("finished_steps", "solutions") if touched else ():
            connection.execute(f"DELETE FROM {table} WHERE run_id = ?", [run_id])
    return touched


def _erase_prompts(connection: Connection, run_id: str, quotes: Quotes, every: bool) -> bool:
    rows = connection.execute("SELECT id, text FROM prompts WHERE run_id = ?", [run_id])
    doomed = [(number,) for number, text in rows if every or quotes.erase(text) != text]
    connection.executemany("DELETE FROM prompts WHERE id = ?", doomed)
    return bool(doomed)


def _erase_events(connection: Connection, run_id: str, quotes: Quotes) -> bool:
    changed = []
    for seq, body in connection.execute("SELECT seq, body FROM events WHERE run_id = ?", [run_id]):
        try:
            event = json.loads(body)
        except ValueError:  # a damaged event can still hold the text
            if quotes.count(body):
                changed.append((ERASED, run_id, seq))
            continue
        if (erased := in_prose(event, quotes.erase)) != event:
            changed.append((_dump(erased), run_id, seq))
    connection.executemany("UPDATE events SET body = ? WHERE run_id = ? AND seq = ?", changed)
    return bool(changed)


def _erase_tool_records(connection: Connection, run_id: str, quotes: Quotes, used: bool) -> bool:
    requests = connection.execute("SELECT id, url FROM network_log WHERE run_id = ?", [run_id])
    # The log still shows that a request was made, and to whom.
    shortened = [
        (f"{match[0]}/{ERASED}" if (match := _SITE.match(url)) else ERASED, number)
        for number, url in requests
        if used or quotes.count(unquote_plus(url))
    ]
    connection.executemany("UPDATE network_log SET url = ? WHERE id = ?", shortened)
    proposed = connection.execute("SELECT id, text FROM proposals WHERE run_id = ?", [run_id])
    doomed = [(number,) for number, text in proposed if quotes.count(text)]
    connection.executemany("DELETE FROM proposals WHERE id = ?", doomed)
    return bool(shortened or doomed)


def erase_from_saved_work(database: Database, quotes: Quotes, by_run: Mapping[str, Quotes]) -> None:
    """Plans, agents and jobs. A job saved from a run in `by_run` loses that run's quotes."""
    with database.transaction() as connection:
        for table in ("plans", "agents"):
            for row, body in connection.execute(f"SELECT rowid, body FROM {table}").fetchall():
                saved = json.loads(body)
                if (erased := in_prose(saved, quotes.erase, _PROSE | {"goal"})) != saved:
                    update = f"UPDATE {table} SET body = ? WHERE rowid = ?"
                    connection.execute(update, [_dump(erased), row])
        for key, body in connection.execute("SELECT name, body FROM jobs").fetchall():
            job = json.loads(body)
            erased_job: Any = in_prose(
                job, by_run.get(job.get("from_run"), quotes).erase, _JOB_PROSE
            )
            if _scripts(erased_job) != _scripts(job):
                # With a gap in it, the script must not run by itself.
                erased_job["solution"]["bound"] = msg(
                    "Its script quoted a memory that was forgotten."
                )
            if erased_job != job:
                connection.execute(
                    "UPDATE jobs SET body = ? WHERE name = ?", [_dump(erased_job), key]
                )


def _scripts(job: Any) -> Any:
    return job.get("solution", {}).get("scripts")  # a damaged job is erased from too


def _dump(value: JsonValue) -> str:
    return json.dumps(value, ensure_ascii=False)


def in_prose(
    value: JsonValue, change: Callable[[str], str], prose: frozenset[str] = _PROSE
) -> JsonValue:
    """Change what somebody wrote in a record, and leave its form alone."""
    if isinstance(value, list):
        return [in_prose(item, change, prose) for item in value]
    if not isinstance(value, dict):
        return value
    if "passed" in value:  # a check's name may be a rule's words
        prose |= {"name"}
    return {
        key: _within(item, change) if key in prose else in_prose(item, change, prose)
        for key, item in value.items()
    }


def scrub(database: Database) -> None:
    """SQLite zeroes a deleted row, but not the copies left when it moved between pages."""
    database.query("VACUUM")
    database.scrub()
