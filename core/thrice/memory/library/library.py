"""The one door to the library. Any thread may call it."""

import os
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

from thrice.errors import InputError, reason_of
from thrice.journal import Database
from thrice.memory.entries import SHARED
from thrice.memory.ledger.writing import check_namespace
from thrice.memory.library.importing import Importer
from thrice.memory.library.records import FileState, LibraryFile, LibraryItem, LibraryReport
from thrice.memory.library.scanning import Found, storable_path
from thrice.memory.library.store import Catalogue
from thrice.memory.library.syncing import Follower
from thrice.memory.memory import Memory
from thrice.messages import msg, sentences
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

_WAIT_FOR_REFRESH_SECONDS = 3
_SEE_THE_LIST = msg("`thrice library list` shows what is there.")


class Library:
    """Setting `stop` pauses an import: it raises Stopped, and `resume` goes on from there."""

    def __init__(self, database: Database, memory: Memory) -> None:
        self._catalogue = Catalogue(database)
        self._memory = memory
        self._refreshing = threading.Lock()

    def add(
        self,
        paths: Iterable[Path | str] | Path | str,
        namespace: str = SHARED,
        *,
        watch: bool = False,
        include_private: bool = False,
        on_progress: OnProgress = ignore_progress,
        stop: StopSignal | None = None,
    ) -> LibraryReport:
        """Import files and folders. For one that is there already, take in what changed."""
        check_namespace(namespace)
        report, usable = LibraryReport(), []
        for path in map(_absolute, [paths] if isinstance(paths, Path | str) else paths):
            if reason := _objection_to(path):
                name = storable_path(str(path))
                report.unreadable.append(LibraryFile(path=name, state="unreadable", reason=reason))
            else:
                usable.append(path)
        if not usable:
            causes = sentences(*(file.reason for file in report.unreadable))
            raise InputError(
                causes or msg("There is nothing to import."), msg("Name a file or a folder.")
            )
        with self._catalogue.database.transaction():
            ids = {self._catalogue.enter(p, namespace, watch, include_private) for p in usable}
        folders = tuple(f"{path}{os.sep}" for path in usable)
        items = [
            item
            for item in self._catalogue.items()
            if item.id in ids or (item.namespace == namespace and item.path.startswith(folders))
        ]
        return self._bring_in(items, report, on_progress, stop)

    def resume(
        self,
        namespace: str | None = None,
        *,
        on_progress: OnProgress = ignore_progress,
        stop: StopSignal | None = None,
    ) -> LibraryReport:
        """Finish the imports that were paused or cut off."""
        items = [item for item in self._catalogue.items(namespace) if item.unfinished]
        return self._bring_in(items, LibraryReport(), on_progress, stop)

    def refresh(
        self,
        namespace: str | None = None,
        *,
        index: bool = False,
        on_progress: OnProgress = ignore_progress,
        stop: StopSignal | None = None,
    ) -> LibraryReport:
        """Take in what changed in watched folders. A paused import stays paused.

        Without `index`, embedding the new passages is left to the next search.
        """
        report = LibraryReport()
        # A recall does not wait long for a refresh that has much to read.
        if not self._refreshing.acquire(timeout=_WAIT_FOR_REFRESH_SECONDS):
            return report
        try:
            items = self._catalogue.items(namespace)
            watched = [item for item in items if item.watched and not item.unfinished]
            return self._bring_in(watched, report, on_progress, stop, index)
        finally:
            self._refreshing.release()

    def pause(self) -> None:
        """Keep the files that wait in watched folders from being read until `resume`."""
        for item in self._catalogue.items():
            self._catalogue.hold_waiting(item)

    def unwatch(self, path: Path | str, namespace: str = SHARED) -> None:
        """Stop following it. Its passages stay."""
        check_namespace(namespace)
        path = _absolute(path)
        item = None if _is_misnamed(path) else self._catalogue.nearest_item(path, namespace)
        if not item or item.path != str(path):
            raise InputError(
                msg("{path} was not added by itself.", path=storable_path(str(path))), _SEE_THE_LIST
            )
        self._catalogue.set_watched(item.path, namespace, False)

    def remove(self, path: Path | str, namespace: str = SHARED) -> int:
        """Erase the passages of a file or folder, and return how many files had any.

        The files are not touched. A part of an imported folder stays out until it is added again.
        """
        check_namespace(namespace)
        name = storable_path(str(_absolute(path)))
        catalogue = self._catalogue
        with catalogue.database.transaction():
            erased = catalogue.queue_erasure(name, namespace, subtree=True)
            if not catalogue.remove(name, namespace) and not erased:
                raise InputError(
                    msg(
                        "{name} is not in the library of {namespace!r}.",
                        name=name,
                        namespace=namespace,
                    ),
                    _SEE_THE_LIST,
                )
            if outer := catalogue.nearest_item(Path(name), namespace):
                catalogue.record(outer, Found(name, "removed", msg("You removed it.")))
        self._erase()
        catalogue.database.confirm_scrubbed()
        return erased

    def items(self, namespace: str | None = None) -> list[LibraryItem]:
        """What was added to that namespace and the shared one. None means all namespaces."""
        return [self._catalogue.counted(item) for item in self._catalogue.items(namespace)]

    def files(
        self,
        item: LibraryItem,
        states: Sequence[FileState] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[LibraryFile]:
        return self._catalogue.files(item.id, states, limit, offset)

    def _bring_in(
        self,
        items: list[LibraryItem],
        report: LibraryReport,
        on_progress: OnProgress,
        stop: StopSignal | None,
        index: bool = True,
    ) -> LibraryReport:
        self._erase()
        if not items:
            return report
        stop = stop or StopSignal()
        if any(item.unfinished for item in items):
            on_progress(Progress(msg("Looking for files")))
        paths: dict[str, set[str]] = {}
        for item in self._catalogue.items():
            paths.setdefault(item.namespace, set()).add(item.path)
        follower = Follower(self._catalogue, self._memory, report, stop)
        for item in items:
            follower.follow(item, paths.get(item.namespace, set()) if item.is_folder else set())
        self._erase()
        Importer(self._catalogue, self._memory, report, on_progress, stop).run(items, index)
        for item in items:
            if item.unfinished:
                self._catalogue.finish(item)
        return report

    def _erase(self) -> None:
        """The queue is in the journal, so an erasure that a crash cut off is finished here."""
        for namespace, paths in self._catalogue.erasures().items():
            self._memory.forget_files(paths, namespace)
            self._catalogue.erased(paths, namespace)


def _absolute(path: Path | str) -> Path:
    if not str(path).strip() or "\0" in str(path):
        raise InputError(msg("{path!r} is not a path.", path=path), msg("Name a file or a folder."))
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises for ~nobody)


def _is_misnamed(path: Path) -> bool:
    return storable_path(str(path)) != str(path)


def _objection_to(path: Path) -> str:
    if _is_misnamed(path):
        return msg("The name {path} is not valid text.", path=storable_path(str(path)))
    try:
        path.stat()
    except FileNotFoundError:
        return msg("{path} does not exist.", path=path)
    except OSError as error:
        return msg("{path} cannot be opened: {reason}.", path=path, reason=reason_of(error))
    return ""
