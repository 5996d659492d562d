"""Runs, their events and their prompts."""

import sqlite3
from datetime import datetime
from typing import TypeVar

import psutil

from thrice.errors import InputError
from thrice.events import (
    Changes,
    ChangesSettled,
    ContextChosen,
    Event,
    Frozen,
    Mode,
    RunFinished,
    RunStarted,
    Status,
    Usage,
    parse_event,
)
from thrice.journal.database import Database
from thrice.text import storable

AnyEvent = TypeVar("AnyEvent", bound=Event)


class RunSummary(Frozen):
    id: str
    started_at: datetime
    goal: str
    mode: Mode
    folder: str | None
    namespace: str
    status: Status | None  # None while it runs
    changes: Changes


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def append(self, run_id: str, event: AnyEvent) -> AnyEvent:
        """Store the event, and return it with its run and its place."""
        with self.database.transaction() as connection:
            _update_run(connection, run_id, event)
            (seq,) = connection.execute(
                "SELECT coalesce(max(seq), 0) + 1 FROM events WHERE run_id = ?", [run_id]
            ).fetchone()
            stored: AnyEvent = event.model_copy(update={"run_id": run_id, "seq": seq})  # type: ignore[assignment]
            connection.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)",
                [run_id, seq, stored.type, stored.model_dump_json()],
            )
        return stored

    def events(self, run_id: str) -> list[Event]:
        rows = self.database.query(
            "SELECT body FROM events WHERE run_id = ? ORDER BY seq", [run_id]
        )
        return [parse_event(row["body"]) for row in rows]

    def runs(self, limit: int = 50) -> list[RunSummary]:
        """The newest first."""
        rows = self.database.query("SELECT * FROM runs ORDER BY started_at DESC LIMIT ?", [limit])
        return [RunSummary(**row) for row in rows]

    def run(self, run_id: str) -> RunSummary:
        for row in self.database.query("SELECT * FROM runs WHERE id = ?", [storable(run_id)]):
            return RunSummary(**row)
        raise InputError(f"There is no run {run_id!r}.", "`thrice runs` lists them.")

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
        return str(rows[0]["id"]) if usable else None

    def close_abandoned_runs(self) -> None:
        """A run whose process is gone was stopped by a crash."""
        with self.database.transaction() as connection:
            for row in connection.execute("SELECT * FROM runs WHERE status IS NULL").fetchall():
                if not _is_alive(row["pid"], row["process_started"]):
                    answer = "Thrice ended before this task did. Your files are unchanged."
                    ended = RunFinished(
                        status="stopped", changes="none", answer=answer, usage=Usage()
                    )
                    self.append(row["id"], ended)


def _is_alive(pid: int, started: float) -> bool:
    try:
        return abs(psutil.Process(pid).create_time() - started) < 2
    except psutil.Error:
        return False


def _update_run(connection: sqlite3.Connection, run_id: str, event: Event) -> None:
    match event:
        case RunStarted():
            process = psutil.Process()
            where = [event.mode, event.folder, event.namespace, process.pid, process.create_time()]
            connection.execute(
                "INSERT INTO runs (id, started_at, goal, mode, folder, namespace, pid,"
                " process_started) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [run_id, event.at.isoformat(), event.goals[0], *where],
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
        case ChangesSettled():
            connection.execute("UPDATE runs SET changes = ? WHERE id = ?", [event.changes, run_id])
