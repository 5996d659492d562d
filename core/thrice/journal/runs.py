"""Runs, their events and their prompts."""

import os
import sqlite3
from contextlib import suppress
from datetime import datetime
from itertools import islice, pairwise
from typing import Self, TypeVar

from pydantic import ValidationError

from thrice.errors import BadReply, InputError, StorageError
from thrice.events import (
    Changes,
    ChangesSettled,
    ContextChosen,
    Event,
    Frozen,
    GoalFinished,
    Mode,
    ModelCalled,
    RunFinished,
    RunResumed,
    RunStarted,
    Status,
    Usage,
    parse_event,
)
from thrice.journal.database import Database
from thrice.messages import msg
from thrice.processes import identity_of, living
from thrice.text import storable

AnyEvent = TypeVar("AnyEvent", bound=Event)


class DamagedRun(StorageError):
    """SQLite keeps no checksums, so one event can be spoiled in a journal that is sound."""

    @classmethod
    def of(cls, run_id: str) -> Self:
        return cls(
            msg("The record of run {run_id} cannot be read.", run_id=run_id),
            msg("Restore a backup, or erase it with `thrice runs delete {run_id}`.", run_id=run_id),
        )


class RunSummary(Frozen):
    id: str
    started_at: datetime
    goal: str
    mode: Mode
    folder: str | None
    namespace: str
    status: Status | None  # None while it runs
    changes: Changes
    thread: str  # the first run of its task, which may be itself


# What a search looks at: a run's folder, its goals, its answers and the files that it changed.
_WORDS = """coalesce(folder, '') || ' ' || (
    SELECT group_concat(atom, ' ') FROM events, json_tree(
        CASE WHEN json_valid(body) THEN json_extract(body, '$.goals', '$.answer', '$.files') END
    )
    WHERE run_id = runs.id AND events.type IN ('run_started', 'goal_finished', 'run_finished')
)"""
_THREAD = """coalesce((
    SELECT json_extract(body, '$.request.thread') FROM events
    WHERE run_id = runs.id AND seq = 1 AND json_valid(body)
), id) AS thread"""
_UNDECIDED = "changes IN ('pending', 'conflict')"


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._unsaved: dict[str, RunFinished] = {}  # endings that a full disk kept out

    def append(self, run_id: str, event: AnyEvent) -> AnyEvent:
        """Store the event, and return it with its run and its place."""
        try:
            return self._insert(run_id, event)
        except StorageError:
            if isinstance(event, RunFinished):
                self._unsaved[run_id] = event
            raise

    def _save_endings(self) -> None:
        with suppress(KeyError, StorageError, sqlite3.IntegrityError):
            while True:
                self.append(*self._unsaved.popitem())

    def _insert(self, run_id: str, event: AnyEvent) -> AnyEvent:
        with self.database.transaction() as connection:
            _update_run(connection, run_id, event)
            (seq,) = connection.execute(
                "SELECT coalesce(max(seq), 0) + 1 FROM events WHERE run_id = ?", [run_id]
            ).fetchone()
            stored: AnyEvent = event.model_copy(update={"run_id": run_id, "seq": seq})  # type: ignore[assignment]
            connection.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)",
                [run_id, seq, stored.type, stored.to_stored_json()],
            )
        return stored

    def events(self, run_id: str) -> list[Event]:
        rows = self.database.query(
            "SELECT body FROM events WHERE run_id = ? ORDER BY seq", [run_id]
        )
        try:
            return [parse_event(row["body"]) for row in rows]
        except ValidationError as error:
            raise DamagedRun.of(run_id) from error

    def events_if_sound(self, run_id: str) -> list[Event]:
        """A damaged run has none here, so that it holds up no work on other runs."""
        with suppress(DamagedRun):
            return self.events(run_id)
        return []

    def runs(
        self, limit: int = 50, search: str = "", needing_user: bool = False
    ) -> list[RunSummary]:
        """The newest first, without trials. Each word of `search` must occur in a run."""
        self._save_endings()
        wanted = search.casefold().split()
        rows = self.database.query(
            f"SELECT *, {_THREAD}, {_WORDS if wanted else 'NULL'} AS words FROM runs"
            " WHERE id NOT IN (SELECT run_id FROM hidden_runs)"
            f" AND {_UNDECIDED if needing_user else 'true'} ORDER BY started_at DESC LIMIT ?",
            [-1 if wanted else limit],
        )
        if wanted:
            found = (r for r in rows if all(w in (r["words"] or "").casefold() for w in wanted))
            rows = list(islice(found, limit if limit >= 0 else None))
        return [RunSummary(**row) for row in rows]

    def thread(self, run_id: str) -> list[RunSummary]:
        """The runs of the task that this one belongs to, the oldest first."""
        rows = self.database.query(
            f"SELECT *, {_THREAD} FROM runs WHERE id NOT IN (SELECT run_id FROM hidden_runs)"
            " AND started_at >= coalesce((SELECT started_at FROM runs WHERE id = ?), '')"
            " AND thread = ? ORDER BY started_at",
            [self.run(run_id).thread] * 2,
        )
        return [RunSummary(**row) for row in rows]

    def changes_of(self, run_id: str) -> Changes:
        """A run that was deleted has none."""
        rows = self.database.query("SELECT changes FROM runs WHERE id = ?", [run_id])
        state: Changes = rows[0]["changes"] if rows else "none"
        return state

    def ending(self, run_id: str) -> RunFinished:
        """Raises `InputError` while the run is under way."""
        for event in self.events(self.run(run_id).id):
            if isinstance(event, RunFinished):
                return event
        raise InputError(
            msg("Run {run_id} is still running.", run_id=run_id), msg("Wait for it, or stop it.")
        )

    def reopen(self, run_id: str, goals_finished: int) -> None:
        """Make a run that was cut short this process's own. Of two that try, one succeeds."""
        with self.database.transaction() as connection:
            ended = self.ending(run_id)
            resumed = RunResumed(
                goals_finished=goals_finished, after=ended.answer, seconds=ended.seconds
            )
            self.append(run_id, resumed)
            connection.execute(
                "DELETE FROM events WHERE run_id = ? AND seq = ?", [run_id, ended.seq]
            )

    def run(self, run_id: str) -> RunSummary:
        self._save_endings()
        for row in self.database.query(
            f"SELECT *, {_THREAD} FROM runs WHERE id = ?", [storable(run_id)]
        ):
            return RunSummary(**row)
        raise InputError(
            msg("There is no run {run_id!r}.", run_id=run_id), msg("`thrice runs` lists them.")
        )

    def delete(self, run_id: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", [run_id])
        self.database.scrub()

    def keep_prompt(self, run_id: str, text: str) -> int:
        with self.database.transaction() as connection:
            row = connection.execute(
                "INSERT INTO prompts (run_id, text) VALUES (?, ?) RETURNING id",
                [run_id, storable(text)],
            ).fetchone()
        return int(row["id"])

    def prompt(self, prompt_id: int) -> str | None:
        """None once it was erased along with a memory that it held."""
        rows = self.database.query("SELECT text FROM prompts WHERE id = ?", [prompt_id])
        return str(rows[0]["text"]) if rows else None

    def set_cache_key(self, run_id: str, key: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("UPDATE runs SET cache_key = ? WHERE id = ?", [key, run_id])

    def cached_run(self, key: str) -> str | None:
        """The latest run with this key, unless the user turned its result down."""
        rows = self.database.query(
            "SELECT id, changes FROM runs WHERE cache_key = ? ORDER BY started_at DESC LIMIT 1",
            [key],
        )
        usable = rows and rows[0]["changes"] not in ("rejected", "undone")
        return str(rows[0]["id"]) if usable and self.events_if_sound(rows[0]["id"]) else None

    def close_abandoned_runs(self) -> None:
        """A run whose process is gone was stopped by a crash."""
        with self.database.transaction() as connection:
            for row in connection.execute("SELECT * FROM runs WHERE status IS NULL").fetchall():
                if not living((row["pid"], row["process_started"]), self.database.path):
                    self.append(row["id"], _crash_after(self.events_if_sound(row["id"])))


def _crash_after(events: list[Event]) -> RunFinished:
    """The changes of each goal but the last were stored as it finished."""
    usage, files, goals, seconds = Usage(), set[str](), 0, 0.0
    for previous, event in pairwise([*events[:1], *events]):
        seconds += (event.at - previous.at).total_seconds()
        match event:
            case RunStarted():
                goals = len(event.goals)
            case RunResumed():
                seconds = event.seconds
            case ModelCalled():
                usage = usage.with_call(event.prompt_tokens, event.output_tokens)
            case GoalFinished() if event.goal < goals:
                files.update(event.files)
    return RunFinished(
        status="stopped",
        changes="pending" if files else "none",
        answer=msg("Thrice ended before this task did."),
        usage=usage,
        files=tuple(sorted(files)),
        seconds=seconds,
    )


def _update_run(connection: sqlite3.Connection, run_id: str, event: Event) -> None:
    match event:
        case RunStarted():
            where = [event.mode, event.folder, event.namespace, *identity_of(os.getpid())]
            connection.execute(
                "INSERT INTO runs (id, started_at, goal, mode, folder, namespace, pid,"
                " process_started) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [run_id, event.at.isoformat(), event.goals[0], *where],
            )
            if event.request.get("replay"):
                connection.execute("INSERT INTO hidden_runs VALUES (?)", [run_id])
        case RunResumed():
            connection.execute(
                "UPDATE runs SET status = NULL, changes = 'none', pid = ?, process_started = ?"
                " WHERE id = ?",
                [*identity_of(os.getpid()), run_id],
            )
        case ContextChosen():
            connection.executemany(
                "INSERT OR IGNORE INTO run_memories VALUES (?, ?)",
                [(source.memory_id, run_id) for source in event.sources if source.memory_id],
            )
        case RunFinished():
            connection.execute(
                "UPDATE runs SET status = ?, changes = ? WHERE id = ?",
                [event.status, event.changes, run_id],
            )
            # Retracing replies that could not be used would only end the same way.
            if not event.can_resume or (event.problem and event.problem.kind == BadReply.__name__):
                connection.execute("DELETE FROM finished_steps WHERE run_id = ?", [run_id])
        case ChangesSettled():
            connection.execute("UPDATE runs SET changes = ? WHERE id = ?", [event.changes, run_id])
