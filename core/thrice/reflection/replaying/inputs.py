"""The files that a task began with, kept so that it can be replayed after its folder moves on."""

import io
import os
import shutil
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.errors import InputError, StorageError
from thrice.journal import Database
from thrice.messages import msg
from thrice.privacy import Privacy, holds_secret, is_private
from thrice.settings import machine_folder
from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet, Unread, Workspace
from thrice.workspace.path_entries import digest_of
from thrice.workspace.survey import Survey, survey

MOST_FILES, MOST_BYTES = 500, 5 * 2**20  # of one task
MOST_TASKS, MOST_BYTES_IN_ALL = 200, 50 * 2**20
FOLDER, ATTACHED = "folder", "attached"
_UNPACKED = "replays"  # in the data folder
_HISTORIES = (".git", ".hg", ".svn")

Kept = tuple[str, int, bytes]  # a name, a mode and a content


def keep(services: Services, run_id: str, request: RunRequest) -> None:
    """Called as the run ends. Whatever it applied is taken back from its stored changes."""
    summary, listing, archive = services.journal.run(run_id), "", None
    with suppress(OSError, InputError):
        found = _survey(services, request)
        changes = ChangeSet() if summary.changes == "none" else services.store.load(run_id)
        statuses = _statuses(request, found)
        since = summary.started_at.timestamp()
        newer = {
            name
            for name, status in statuses.items()
            if status.st_mtime > since and not stat.S_ISDIR(status.st_mode)
        }
        if newer.issubset(changes.paths):  # else the user edited the folder during the run
            applied = services.journal.run(run_id).changes == "applied"
            listing = "" if applied else _digest(statuses)
            if _can_be_copied(found, statuses):
                archive = _zipped(_files(request, found, changes, applied))
    with services.journal.database.transaction() as connection:
        connection.execute(
            "INSERT OR IGNORE INTO task_inputs SELECT id, ?, ? FROM runs WHERE id = ?",
            [listing, archive, run_id],
        )
        connection.execute(
            "DELETE FROM task_inputs WHERE rowid IN (SELECT rowid FROM (SELECT rowid,"
            " count(*) OVER newer AS tasks, total(length(archive)) OVER newer AS bytes"
            " FROM task_inputs WINDOW newer AS (ORDER BY rowid DESC))"
            " WHERE tasks > ? OR bytes > ?)",
            [MOST_TASKS, MOST_BYTES_IN_ALL],
        )


def purge(database: Database, run_id: str, privacy: Privacy | None) -> bool:
    """Take what is left out from a stored copy. With no `privacy` to ask, all of it goes."""
    rows = database.query("SELECT archive FROM task_inputs WHERE run_id = ?", [run_id])
    if not (rows and rows[0][0]):
        return False
    archive = None
    with (
        suppress(zipfile.BadZipFile, InputError),
        zipfile.ZipFile(io.BytesIO(rows[0][0])) as zipped,
    ):
        if privacy:
            kept = [
                (member.filename, member.external_attr >> 16, zipped.read(member))
                for member in zipped.infolist()
                if not privacy.leaves_out(
                    member.filename.partition("/")[2].rstrip("/"), member.is_dir()
                )
            ]
            if len(kept) == len(zipped.infolist()) and not any(_is_secret(k[2]) for k in kept):
                return False
            archive = _zipped(iter(kept))
    with database.transaction() as connection:
        connection.execute("UPDATE task_inputs SET archive = ? WHERE run_id = ?", [archive, run_id])
    return True


def _is_secret(content: bytes) -> bool:
    return holds_secret(content.decode(errors="replace"))


def listing_now(services: Services, request: RunRequest) -> str | None:
    try:
        if request.folder is None or request.folder.is_dir():
            return _digest(_statuses(request, _survey(services, request)))
    except (OSError, InputError):
        pass
    return None


@contextmanager
def unpacked(archive: bytes, home: Path) -> Iterator[Path]:
    """A place that holds FOLDER and ATTACHED until the block ends."""
    with Workspace.open(None, home / _UNPACKED, StopSignal()) as place:
        try:
            _unpack(archive, place.path)
        except OSError as error:
            remedy = msg("Free some space, or correct the data folder's permissions.")
            raise StorageError(
                msg("A task's files cannot be unpacked: {error}.", error=error), remedy
            ) from error
        yield place.path


def sweep(home: Path) -> None:
    """Delete what a crash left unpacked, which forgetting would not reach."""
    if (root := home / _UNPACKED).is_dir():
        Workspace.sweep(root)
        for left in root.glob("tmp*"):  # as earlier releases named them
            shutil.rmtree(left, ignore_errors=True)


def _unpack(archive: bytes, place: Path) -> None:
    (place / FOLDER).mkdir()
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        for member in zipped.infolist():
            path = Path(zipped.extract(member, place))
            if not member.is_dir():
                path.chmod(stat.S_IMODE(member.external_attr >> 16) & 0o777 | 0o400)


def _survey(services: Services, request: RunRequest) -> Survey:
    if request.folder is None:
        return Survey()
    return survey(request.folder, [services.home, machine_folder()], False, StopSignal())


def _statuses(request: RunRequest, found: Survey) -> dict[str, os.stat_result]:
    return found.copied | {str(path): path.stat() for path in request.attachments.values()}


def _digest(statuses: dict[str, os.stat_result]) -> str:
    listed = [
        (name, () if stat.S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns))
        for name, status in sorted(statuses.items())
    ]
    return digest_of(ascii(listed).encode())


def _can_be_copied(found: Survey, statuses: dict[str, os.stat_result]) -> bool:
    """An environment or a link would lead a check back to the original files."""
    return (
        len(statuses) <= MOST_FILES
        and sum(status.st_size for status in statuses.values()) <= MOST_BYTES
        and all(Path(lent).name in _HISTORIES for lent in found.lent)
        and not any(stat.S_ISLNK(status.st_mode) for status in statuses.values())
    )


def _files(request: RunRequest, found: Survey, changes: ChangeSet, applied: bool) -> Iterator[Kept]:
    changed, privacy = set(changes.paths), Privacy(request.folder)
    for name, status in found.copied.items() if request.folder else ():
        if name in changed or privacy.leaves_out(name, stat.S_ISDIR(status.st_mode)):
            continue
        if not stat.S_ISDIR(status.st_mode):
            yield f"{FOLDER}/{name}", status.st_mode, Path(request.folder or "", name).read_bytes()
        elif not any(path.startswith(f"{name}/") for path in changed):
            yield f"{FOLDER}/{name}/", status.st_mode, b""
    moves = dict(changes.moves)
    for change in changes:
        if change.before is None or not change.is_file or privacy.leaves_out(change.path):
            continue
        content = change.before
        if isinstance(content, Unread):  # a moved or large file, which only the folder holds
            if applied and change.path not in moves:
                raise FileNotFoundError(change.path)
            place = moves[change.path] if applied else change.path
            content = Path(request.folder or "", place).read_bytes()
        yield f"{FOLDER}/{change.path}", change.before_mode, content
    for name, path in request.attachments.items():
        if not is_private(name):
            yield f"{ATTACHED}/{name}", path.stat().st_mode, path.read_bytes()


def _zipped(files: Iterator[Kept]) -> bytes | None:
    packed, size = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, mode, content in files:
            size += len(content)
            if size > MOST_BYTES or not name.isprintable():
                return None
            if not _is_secret(content):
                member = zipfile.ZipInfo(name)
                member.external_attr = mode << 16
                zipped.writestr(member, content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()
