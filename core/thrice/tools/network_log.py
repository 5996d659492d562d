"""Every request that a tool sends, written down before it is sent."""

from datetime import UTC, datetime

from thrice.journal import Database
from thrice.text import storable
from thrice.tools.keys import Keys
from thrice.tools.records import NetworkRequest

_KEPT = 10_000
_LONGEST = 2000  # characters


class NetworkLog:
    def __init__(self, database: Database, keys: Keys) -> None:
        self._database = database
        self._keys = keys

    def begin(self, run_id: str | None, tool: str, method: str, url: str) -> int:
        values = [datetime.now(UTC).isoformat(), run_id, tool, method, self._safe(url)]
        with self._database.transaction() as connection:
            number = connection.execute(
                "INSERT INTO network_log (at, run_id, tool, method, url, outcome)"
                " VALUES (?, (SELECT id FROM runs WHERE id = ?), ?, ?, ?, 'no answer')",
                values,
            ).lastrowid
            connection.execute("DELETE FROM network_log WHERE id <= ? - ?", [number, _KEPT])
        return number or 0

    def end(self, number: int, outcome: str, address: str = "", size: int = 0) -> None:
        self._database.query(
            "UPDATE network_log SET outcome = ?, address = ?, size = ? WHERE id = ?",
            [self._safe(outcome), address, size, number],
        )

    def newest(self, limit: int) -> list[NetworkRequest]:
        most = min(max(limit, 0), _KEPT)
        rows = self._database.query("SELECT * FROM network_log ORDER BY id DESC LIMIT ?", [most])
        return [NetworkRequest.model_validate(dict(row)) for row in rows]

    def clear(self) -> None:
        self._database.query("DELETE FROM network_log")
        self._database.scrub()

    def _safe(self, text: str) -> str:
        return self._keys.redact(storable(text))[:_LONGEST]
