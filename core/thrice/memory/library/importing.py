"""Reading the files that wait. Each is committed alone, so an import can end at any moment."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Row

from pydantic import JsonValue

from thrice.documents import Document, DocumentReader, Doubt, Passage, is_picture
from thrice.errors import NoText, UnreadableFile
from thrice.folders import recognised_folder
from thrice.memory.entries import EntrySource, NewEntry
from thrice.memory.library import fingerprints
from thrice.memory.library.records import LibraryFile, LibraryItem, LibraryReport
from thrice.memory.library.scanning import Found
from thrice.memory.library.store import Catalogue
from thrice.memory.library.syncing import digest_if_readable
from thrice.memory.memory import Memory
from thrice.messages import msg, sentences
from thrice.privacy import holds_secret
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

PASSAGE_TOKENS = 200  # two fit into a prompt's default share of memory
_PASSAGES_PER_INDEXING = 512
_HURRIED_SECONDS = 15


class _Postponed(Exception):
    """A task is waiting, and recognising the rest of a scan would keep it too long."""


class Importer:
    def __init__(
        self,
        catalogue: Catalogue,
        memory: Memory,
        report: LibraryReport,
        on_progress: OnProgress,
        stop: StopSignal,
    ) -> None:
        self._catalogue = catalogue
        self._memory = memory
        self._report = report
        self._on_progress = on_progress
        self._stop = stop
        self._label = msg("Indexing")
        self._total_bytes = self._read_bytes = self._indexed_bytes = 0
        self._deadline = math.inf  # for recognising text

    def run(self, items: list[LibraryItem], index: bool) -> None:
        """Without `index` a task is waiting, so scans that take long stay in the queue."""
        queue = [(i, row) for i in items for row in self._catalogue.rows(i, "waiting").values()]
        if not queue and not any(item.unfinished for item in items):
            return
        if queue:
            self._label = msg("Importing {count:file|files}", count=len(queue))
        self._total_bytes = sum(row["size"] for _, row in queue)
        self._show()
        indexed_passages = 0
        self._deadline = math.inf if index else time.monotonic() + _HURRIED_SECONDS
        queue.sort(key=lambda waiting: is_picture(waiting[1]["path"]))  # the slowest last
        cache = recognised_folder(self._catalogue.database.path.parent)
        with DocumentReader(cache=cache) as reader:
            for item, row in queue:
                self._stop.raise_if_set()
                is_slow = is_picture(row["path"]) or row["path"].lower().endswith(".pdf")
                if is_slow and time.monotonic() > self._deadline:
                    continue
                if self._catalogue.is_waiting(item, row["path"]):
                    with suppress(_Postponed):
                        self._import(reader, item, row)
                self._read_bytes += row["size"]
                self._show()
                if index and self._report.passages - indexed_passages >= _PASSAGES_PER_INDEXING:
                    self._index()
                    indexed_passages = self._report.passages
        if index:
            self._index()

    def _index(self) -> None:
        """Progress is in bytes, so each entry counts as a share of those read since last time."""
        start = self._indexed_bytes

        def advance(step: Progress) -> None:
            share = min(1, (step.done or 0) / step.total) if step.total else 0
            reached = start + int((self._read_bytes - start) * share)
            self._indexed_bytes = max(self._indexed_bytes, reached)
            self._show()

        self._memory.catch_up(advance, self._stop)
        self._indexed_bytes = self._read_bytes
        self._show()

    def _show(self, label: str = "") -> None:
        # Embedding takes about nine tenths of the time.
        done = (self._read_bytes + 9 * self._indexed_bytes) // 10
        self._on_progress(Progress(label or self._label, done, self._total_bytes or None, "bytes"))

    def _recognising(self, step: Progress) -> None:
        if time.monotonic() > self._deadline:
            raise _Postponed
        self._show(step.label)

    def _import(self, reader: DocumentReader, item: LibraryItem, row: Row) -> None:
        file = Found(row["path"], "imported", size=row["size"], stamp=row["stamp"])
        passages: list[Passage] = []
        doubts: Sequence[Doubt] = ()
        digest = None
        try:
            document = reader.read(Path(file.path), self._stop, self._recognising)
        except UnreadableFile as error:
            if isinstance(error, NoText) and is_picture(file.path):
                file = file._replace(state="left_out", reason=msg("It is a picture with no text."))
            else:
                file = file._replace(state="unreadable", reason=str(error))
        else:
            if _is_secret(document, item):
                file = file._replace(
                    state="left_out", reason=msg("It holds a private key or a token.")
                )
            else:
                file = file._replace(reason=_reason(document))
                doubts = document.doubts
                passages, digest = document.passages(PASSAGE_TOKENS), digest_if_readable(file.path)
        with self._catalogue.database.transaction():
            # It may have been removed while it was being read.
            if self._catalogue.is_waiting(item, file.path):
                stored = self._store(item, file.path, passages, doubts)
                self._catalogue.record(item, file, digest)
                self._count(file, stored, unchanged=bool(digest) and digest == row["digest"])

    def _store(
        self, item: LibraryItem, path: str, passages: list[Passage], doubts: Sequence[Doubt]
    ) -> int:
        forgotten = self._catalogue.forgotten_sentences(item, path)
        drafts = [
            NewEntry(
                text=text,
                source=EntrySource(page=p.page, line=p.line, heading=p.heading or None),
                details=_details(p, doubts),
            )
            for p in passages
            if (text := fingerprints.without(p.text, forgotten))
        ]
        self._catalogue.unlink(item, path)
        results = self._memory.replace_passages(path, drafts, item.namespace)
        entries = [result.entry for result in results if result.entry]
        for entry in entries:
            self._catalogue.link(item, path, entry.id, entry.text)
        return len(entries)

    def _count(self, file: Found, passages: int, unchanged: bool) -> None:
        report = self._report
        if unchanged:
            report.unchanged += 1
        elif file.state == "imported":
            report.imported += 1
            report.passages += passages
        if file.reason:
            lists = {"unreadable": report.unreadable, "left_out": report.left_out}
            lists.get(file.state, report.partly_read).append(
                LibraryFile(
                    path=file.path,
                    state=file.state,
                    reason=file.reason,
                    size=file.size,
                    passages=passages,
                )
            )


def _reason(document: Document) -> str:
    said = [*document.notes, *(doubt.text for doubt in document.doubts)]
    return sentences(*said[:3], msg("And {more} more.", more=len(said) - 3) if said[3:] else "")


def _details(passage: Passage, doubts: Sequence[Doubt]) -> dict[str, JsonValue]:
    """For an answer that quotes a weakly read figure: its doubt, by the figure."""
    own = [d for d in doubts if d.page in (None, passage.page) and d.figure in passage.text]
    return {"doubts": {doubt.figure: doubt.text for doubt in own}} if own else {}


def _is_secret(document: Document, item: LibraryItem) -> bool:
    return not item.include_private and holds_secret(document.text)
