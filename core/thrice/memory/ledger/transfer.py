"""Export and import as JSON Lines: one entry a line, with its history, uses and conflicts."""

import json
import secrets
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import ValidationError

from thrice.errors import InputError, UnreadableFile, reason_of
from thrice.files import replacing
from thrice.memory.entries import Entry, ImportReport, Revision, Selection, Use
from thrice.memory.ledger import revising, writing
from thrice.memory.ledger.store import EntryStore
from thrice.messages import msg
from thrice.settings import first_problem

FORMAT = "thrice-memory"
FORMAT_VERSION = 1
_BATCH = 500
_LONGEST_LINE = 32 * 2**20


class _Line(Entry):
    format: Literal["thrice-memory"] = "thrice-memory"
    v: int = FORMAT_VERSION
    history: tuple[Revision, ...] = ()
    used_in: tuple[Use, ...] = ()
    conflicts_with: tuple[str, ...] = ()  # the older sides


def export(store: EntryStore, path: Path, selection: Selection) -> int:
    count = 0
    try:
        with replacing(path) as file:
            for line in _lines(store, selection):
                file.write(f"{line}\n".encode())
                count += 1
    except OSError as error:
        remedy = msg("Choose a file in a folder that exists and has room.")
        raise InputError(
            msg("{path} cannot be written: {reason}.", path=path, reason=reason_of(error)), remedy
        ) from error
    return count


def _lines(store: EntryStore, selection: Selection) -> Iterator[str]:
    older_sides: dict[str, list[str]] = {}
    for conflict in reversed(revising.conflicts(store)):
        older_sides.setdefault(conflict.newer.id, []).append(conflict.older.id)
    for entry in store.oldest_first(selection):
        line = _Line(
            **dict(entry),
            history=tuple(store.revisions(entry.id)),
            used_in=tuple(store.uses(entry.id)),
            conflicts_with=tuple(older_sides.get(entry.id, ())),
        )
        fields = {"format": FORMAT, "v": FORMAT_VERSION} | line.model_dump(mode="json")
        text = json.dumps(fields, ensure_ascii=False)
        # Some readers end a line at these.
        yield text.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})


def is_export(path: Path) -> bool:
    """Whether the file is one of our exports, even with its first lines broken."""
    try:
        with path.open("rb") as file:
            start = file.read(2**20)
    except OSError:
        return False
    starts = (line.removeprefix(b"\xef\xbb\xbf").lstrip() for line in start.split(b"\n"))
    return any(line.startswith(b"{") and f'"{FORMAT}"'.encode() in line for line in starts)


def import_export(store: EntryStore, path: Path, namespace: str | None) -> ImportReport:
    if namespace is not None:
        writing.check_namespace(namespace)
    importer = _Importer(store, namespace)
    try:
        with path.open("rb") as file:
            lines = enumerate(_bounded_lines(file), start=1)
            while batch := list(islice(lines, _BATCH)):
                with store.database.transaction():
                    for number, line in batch:
                        importer.take(number, line)
    except OSError as error:
        remedy = msg("Check its name and permissions.")
        raise UnreadableFile(
            msg("{path} cannot be read: {reason}.", path=path, reason=reason_of(error)), remedy
        ) from error
    return importer.finish()


def _bounded_lines(file: BinaryIO) -> Iterator[bytes]:
    while line := file.readline(_LONGEST_LINE):
        yield line
        while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
            line = file.readline(_LONGEST_LINE)


class _Importer:
    def __init__(self, store: EntryStore, namespace: str | None) -> None:
        self._store = store
        self._namespace = namespace
        self._stored = self._merged = 0
        self._problems: list[str] = []
        self._known_as: dict[str, str] = {}  # the lines that have another id here
        self._conflicts: list[tuple[str, str]] = []
        self._superseded: list[tuple[str, str]] = []
        self._last_before = store.last_number()

    def take(self, number: int, raw: bytes) -> None:
        if not raw.strip():
            return
        try:
            self._add(_parse(raw))
        except ValidationError as error:
            self._problems.append(
                msg("Line {number}: {problem}.", number=number, problem=first_problem(error))
            )
        except InputError as error:
            self._problems.append(msg("Line {number}: {error}", number=number, error=error))
        except (OverflowError, UnicodeError):
            self._problems.append(
                msg("Line {number}: It holds a value that cannot be stored.", number=number)
            )

    def _add(self, line: _Line) -> None:
        store = self._store
        fields = {name: getattr(line, name) for name in Entry.model_fields}
        entry = Entry.model_validate(fields | {"namespace": self._namespace or line.namespace})
        namesake = store.get(entry.id)
        here = namesake if namesake and namesake.namespace == entry.namespace else None
        if here and entry.text != here.text:
            earlier = {revision.text for revision in store.revisions(here.id)}
            here = here if entry.text in earlier else None
        if here := here or self._twin(entry):
            self._known_as[line.id] = here.id
            self._merged += 1
            return
        if namesake:
            self._known_as[line.id] = secrets.token_hex(6)
            entry = entry.model_copy(update={"id": self._known_as[line.id]})
        if entry.source.path is None:
            free = store.next_position(entry.namespace, entry.kind, None)
            entry = entry.model_copy(update={"position": max(free, entry.position)})
        store.insert(entry)
        for revision in line.history:
            store.add_revision(entry.id, revision)
        for use in line.used_in:
            store.add_use(entry.id, use)
        self._conflicts += [(older, line.id) for older in line.conflicts_with]
        if entry.superseded_by:
            self._superseded.append((entry.id, entry.superseded_by))
        self._stored += 1

    def _twin(self, entry: Entry) -> Entry | None:
        """The file's own look-alikes were apart when it was written, so they stay apart."""
        twins = writing.twins_of(self._store, entry, up_to=self._last_before)
        if entry.kind == "episode" or entry.state == "superseded":
            twins = [twin for twin in twins if twin.created_at == entry.created_at]
        return twins[0] if twins else None

    def finish(self) -> ImportReport:
        store = self._store
        with store.database.transaction():
            for pair in self._conflicts:
                older, newer = (self._known_as.get(side, side) for side in pair)
                if len(store.by_id([older, newer])) == 2:
                    revising.add_conflict(store, older, newer)
            for entry_id, successor in self._superseded:
                if successor in self._known_as:
                    store.update(store.require(entry_id), superseded_by=self._known_as[successor])
        problems = tuple(self._problems)
        return ImportReport(stored=self._stored, merged=self._merged, problems=problems)


def _parse(raw: bytes) -> _Line:
    try:
        fields = json.loads(raw.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(msg("It is not valid JSON in UTF-8.")) from error
    version = fields.get("v") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(msg("It is from a newer Thrice."), msg("Upgrade Thrice."))
    line = _Line.model_validate_json(raw.decode("utf-8-sig"))
    if objection := writing.objection_to(line.text):
        raise InputError(objection)
    writing.check_namespace(line.namespace)
    return line
