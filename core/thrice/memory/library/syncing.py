"""Bringing the catalogue into step with the disk: new, edited, moved and deleted files."""

import os
from pathlib import Path
from sqlite3 import Row

from thrice.errors import InputError, reason_of
from thrice.files import digest_of_file
from thrice.memory.library.records import LibraryFile, LibraryItem, LibraryReport
from thrice.memory.library.scanning import Found, Scanner, is_bare_mount_point
from thrice.memory.library.store import Catalogue
from thrice.memory.memory import Memory
from thrice.messages import from_column, msg
from thrice.stopping import StopSignal


def digest_if_readable(path: str) -> str | None:
    try:
        return digest_of_file(Path(path))
    except OSError:
        return None


class Follower:
    """Queues what must be read or erased. It writes nothing if nothing changed."""

    def __init__(
        self, catalogue: Catalogue, memory: Memory, report: LibraryReport, stop: StopSignal
    ) -> None:
        self._catalogue = catalogue
        self._memory = memory
        self._report = report
        self._stop = stop

    def follow(self, item: LibraryItem, others: set[str]) -> None:
        """`others` are the paths of the namespace's items, each of which follows its own files."""
        known = self._catalogue.rows(item)
        removed = {path for path, row in known.items() if row["state"] == "removed"}
        home = os.path.realpath(self._catalogue.database.path.parent)
        found = self._scan(item, known, others | removed | {home})
        if found is None:
            return
        closed = tuple(path + os.sep for path, file in found.items() if file.is_closed_folder)
        gone = {
            path: row
            for path, row in known.items()
            if path not in found and path not in removed and not path.startswith(closed)
        }
        changed = [file for path, file in found.items() if _differs(file, known.get(path))]
        self._report.unchanged += sum(
            row["state"] == "imported" and path in found and not _differs(found[path], row)
            for path, row in known.items()
        )
        if gone or changed:
            new = [file for file in changed if file.path not in known and file.state == "waiting"]
            moves = self._moves(gone, new)
            with self._catalogue.database.transaction():
                # Another thread or process may have been quicker, or have removed something.
                if self._catalogue.item(item.id) and self._catalogue.rows(item) == known:
                    self._record(item, known, gone, changed, moves)

    def _scan(
        self, item: LibraryItem, known: dict[str, Row], skipped: set[str]
    ) -> dict[str, Found] | None:
        """None if the item cannot be looked at now."""
        root = Path(item.path)
        try:
            found = Scanner(item.include_private, skipped, self._stop).scan(root)
            if not found and is_bare_mount_point(root, [row["stamp"] for row in known.values()]):
                raise InputError(
                    msg("The drive of {root} seems to be away. Its passages are kept.", root=root)
                )
        except (OSError, InputError) as error:
            if isinstance(error, FileNotFoundError) and not item.is_folder and root.parent.is_dir():
                self._catalogue.set_problem(
                    item, msg("{name} was deleted or moved.", name=root.name)
                )
                return {}
            # A drive that is unplugged must not cost the user everything imported from it.
            problem = str(error)
            if isinstance(error, OSError):
                problem = msg(
                    "{root} cannot be opened: {reason}. Its passages are kept.",
                    root=root,
                    reason=reason_of(error),
                )
            self._catalogue.set_problem(item, problem)
            failure = LibraryFile(path=item.path, state="unreadable", reason=problem)
            self._report.unreadable.append(failure)
            return None
        self._catalogue.set_problem(item, "")
        return found

    def _moves(self, gone: dict[str, Row], new: list[Found]) -> dict[str, Row]:
        """For each new path with the content of a file that is gone, that file's row."""
        by_digest: dict[str | None, list[Row]] = {}
        for row in gone.values():
            if row["state"] == "imported":
                by_digest.setdefault(row["digest"], []).append(row)
        sizes = {row["size"] for rows in by_digest.values() for row in rows}
        moves = {}
        for file in new:
            self._stop.raise_if_set()
            if (
                file.size
                and file.size in sizes
                and (twins := by_digest.get(digest_if_readable(file.path)))
            ):
                moves[file.path] = twins.pop()
        return moves

    def _record(
        self,
        item: LibraryItem,
        known: dict[str, Row],
        gone: dict[str, Row],
        changed: list[Found],
        moves: dict[str, Row],
    ) -> None:
        catalogue, report = self._catalogue, self._report
        for file in changed:
            if before := moves.get(file.path):
                catalogue.relink(item, before["path"], file.path)
                self._memory.move_passages(before["path"], file.path, item.namespace)
                moved = file._replace(state="imported", reason=from_column(before["reason"]))
                catalogue.record(item, moved, before["digest"])
                report.moved += 1
            elif file.state == "waiting":
                before = known.get(file.path)
                catalogue.record(item, file, before["digest"] if before else None)
            else:
                catalogue.unlink(item, file.path)
                catalogue.queue_erasure(file.path, item.namespace)
                catalogue.record(item, file)
                listed = report.left_out if file.state == "left_out" else report.unreadable
                listed.append(LibraryFile(path=file.path, state=file.state, reason=file.reason))
        # A file that was moved and edited, or moved over another, may be any of those that changed.
        heirs = [file.path for file in changed if file.stamp and file.path not in moves]
        for path in gone:
            catalogue.share_forgotten(item, path, heirs)
            catalogue.unlink(item, path)
            catalogue.drop_row(item, path)
            report.removed += catalogue.queue_erasure(path, item.namespace)


def _differs(file: Found, row: Row | None) -> bool:
    if row is None or file.stamp != row["stamp"]:
        return True
    return not file.stamp and file.reason != from_column(row["reason"])
