"""Finished model calls, scripts and checks, so that a resumed run retraces them at no cost.

Each is stored under a hash of all that went into it. Once the run takes another way, no key fits.
"""

import json
from base64 import b64decode, b64encode
from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from thrice.journal import Database
from thrice.workspace import Snapshot, Workspace
from thrice.workspace.path_entries import digest_of
from thrice.workspace.serializing import pack, unpack

Result = TypeVar("Result")
_MOST_BYTES = 4 * 2**20  # a step that changed more is run again
_FOLDER = "folder"
_FORM = 2  # of stored changes. A step in another form is run again
_adapter = cache(TypeAdapter)


class FinishedSteps:
    def __init__(self, database: Database, run_id: str, is_secret: Callable[[str], bool]) -> None:
        self._database, self._run_id, self._is_secret = database, run_id, is_secret
        self._earlier: defaultdict[str, deque[str]] = defaultdict(deque)
        query = "SELECT key, body FROM finished_steps WHERE run_id = ? ORDER BY id"
        for key, body in database.query(query, [run_id]):
            self._earlier[key].append(body)

    def once(self, given: object, kind: type[Result], step: Callable[[], Result]) -> Result:
        """What `step` returned for `given` before the run was resumed, or else what it does now."""
        key = digest_of(ascii(given).encode())
        if stored := self._take(key):
            return _loaded(kind, stored)
        result = step()
        self._keep(key, _dumped(kind, result))
        return result

    def once_on(
        self, workspace: Workspace, given: object, kind: type[Result], step: Callable[[], Result]
    ) -> Result:
        """The same for a step that reads and changes the copy."""
        before = workspace.snapshot()
        key = digest_of(ascii((given, _state(before), _FORM)).encode())
        if stored := self._take(key):
            held = stored["contents"]
            workspace.lay(unpack(stored["changes"], held, lambda digest: b64decode(held[digest])))
            return _loaded(kind, stored)
        result = step()
        manifest, contents = pack(workspace.changes(before).changed(inputs=workspace.inputs()))
        if sum(map(len, contents.values())) <= _MOST_BYTES and not any(
            self._is_secret(content.decode(errors="ignore")) for content in contents.values()
        ):
            self._keep(key, _dumped(kind, result) | {"changes": manifest, "contents": contents})
        return result

    def changed_files(self, folder: Snapshot) -> list[str]:
        """How the folder differs from when the run last saw it."""
        now = _state(folder)
        then = (self._take(_FOLDER) or {"files": now})["files"]
        with self._database.transaction() as connection:
            connection.execute(
                "DELETE FROM finished_steps WHERE run_id = ? AND key = ?", [self._run_id, _FOLDER]
            )
            self._keep(_FOLDER, {"files": now})
        return sorted(path for path in now.keys() | then.keys() if now.get(path) != then.get(path))

    def _take(self, key: str) -> dict[str, Any] | None:
        return json.loads(self._earlier[key].popleft()) if self._earlier.get(key) else None

    def _keep(self, key: str, stored: dict[str, Any]) -> None:
        body = json.dumps(stored, default=lambda content: b64encode(content).decode())
        if not self._is_secret(body):
            with self._database.transaction() as connection:
                connection.execute(
                    "INSERT INTO finished_steps (run_id, key, body) VALUES (?, ?, ?)",
                    [self._run_id, key, body],
                )


def _state(snapshot: Snapshot) -> dict[str, str]:
    entries = sorted(snapshot.entries.items())
    return {path: f"{entry.mode:o} {entry.digest[:16]}" for path, entry in entries}


def _dumped(kind: Any, result: object) -> dict[str, Any]:
    return {"result": _adapter(kind).dump_python(result)}


def _loaded(kind: type[Result], stored: dict[str, Any]) -> Result:
    result: Result = _adapter(kind).validate_python(stored["result"])  # type: ignore[arg-type]
    return result
