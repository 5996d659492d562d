"""Fetching a large file, with progress, stop, resume and a checksum."""

import hashlib
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from thrice.errors import StorageError, ThriceError, reason_of
from thrice.messages import msg
from thrice.models.fit.hardware import size_text
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

T = TypeVar("T")
_BLOCK = 1 << 20


class DownloadFailed(ThriceError):
    exit_code = 3


def unless_stopped(work: Callable[[], T], stop: StopSignal) -> T:
    """Leave at once on a stop, even if `work` is stuck on a silent connection."""
    outcome: Future[T] = Future()
    ended = threading.Event()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        ended.set()

    threading.Thread(target=run, daemon=True).start()
    with stop.interrupting(ended.set):
        ended.wait()
    stop.raise_if_set()
    return outcome.result()


def read_blocks(
    path: Path, label: str, on_progress: OnProgress, stop: StopSignal
) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from blocks_of(file, path.stat().st_size, label, on_progress, stop)


def blocks_of(
    file: IO[bytes], size: int, label: str, on_progress: OnProgress, stop: StopSignal
) -> Iterator[bytes]:
    while block := file.read(_BLOCK):
        stop.raise_if_set()
        on_progress(Progress(label, file.tell(), size, "bytes"))
        yield block


def sha256_of(path: Path, on_progress: OnProgress, stop: StopSignal) -> str:
    digest = hashlib.sha256()
    for block in read_blocks(path, msg("Checking {name}", name=path.name), on_progress, stop):
        digest.update(block)
    return digest.hexdigest()


def in_brief(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


@contextmanager
def download_errors(name: str) -> Iterator[None]:
    try:
        yield
    except ThriceError:
        raise
    except OSError as error:
        raise StorageError(
            msg("{name} cannot be saved: {reason}.", name=name, reason=reason_of(error)),
            msg("Free some space or correct the folder's permissions, then try again."),
        ) from error
    except Exception as error:  # each HTTP client has a family of errors of its own
        raise DownloadFailed(
            msg("{name} could not be downloaded: {error}.", name=name, error=in_brief(error)),
            msg("Check the network, then try again: it goes on where it stopped."),
        ) from error


def download(
    client: Any,
    url: str,
    target: Path,
    sha256: str | None,
    on_progress: OnProgress,
    stop: StopSignal,
    headers: dict[str, str] | None = None,
) -> None:
    """`client` is an httpx client. Only a file with a checksum is resumed or reused, as nothing
    else would show that it had changed in the meantime."""
    partial = target.with_name(f"{target.name}.{(sha256 or '')[:12]}.part")
    with download_errors(target.name):
        if target.exists() and sha256_of(target, on_progress, stop) == sha256:
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        if sha256 is None:
            partial.unlink(missing_ok=True)

        def report(done: int, total: int | None) -> None:
            stop.raise_if_set()
            on_progress(Progress(msg("Downloading {name}", name=target.name), done, total, "bytes"))

        unless_stopped(lambda: _fetch(client, url, headers or {}, partial, report), stop)
        partial.replace(target)
        if sha256 and sha256_of(target, on_progress, stop) != sha256:
            target.unlink()
            raise DownloadFailed(
                msg("{name} does not match its checksum, so it was deleted.", name=target.name),
                msg("Try again."),
            )


def _fetch(
    client: Any,
    url: str,
    headers: dict[str, str],
    partial: Path,
    report: Callable[[int, int | None], None],
) -> None:
    done = partial.stat().st_size if partial.exists() else 0
    headers = headers | {"Accept-Encoding": "identity"}
    headers |= {"Range": f"bytes={done}-"} if done else {}
    with client.stream("GET", url, headers=headers, follow_redirects=True, timeout=120) as response:
        if response.status_code == 416:  # nothing is left to fetch
            return
        response.raise_for_status()
        done = done if response.status_code == 206 else 0
        left = int(response.headers.get("content-length", 0))
        if left > shutil.disk_usage(partial.parent).free:
            raise StorageError(
                msg(
                    "The download needs {size} in {folder}.",
                    size=size_text(left),
                    folder=partial.parent,
                ),
                msg("Free some space."),
            )
        total = done + left if left else None
        report(done, total)
        with partial.open("ab" if done else "wb") as file:
            for block in response.iter_bytes():
                report(done + len(block), total)
                done += file.write(block)
                file.flush()  # after a stop, the next try may begin before this file is closed
