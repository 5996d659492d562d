"""Paths that the user typed, and writes that a crash leaves whole or undone."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from thrice.errors import InputError, reason_of
from thrice.messages import msg


def expanded(path: str | os.PathLike[str]) -> Path:
    """Unlike `Path.expanduser`, it leaves a name such as `~$notes.docx` as it is."""
    if os.name == "nt" and Path(path).parts[:1] != ("~",):  # there, any ~name is taken for a user
        return Path(path)
    return Path(os.path.expanduser(path))  # noqa: PTH111


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_export(file: str | os.PathLike[str], content: bytes, mode: int = 0o600) -> None:
    """To a place that the user chose. A link is followed, and a pipe or a device is written to."""
    path = expanded(file)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
        else:
            write_atomically(Path(os.path.realpath(path)), content, mode)
    except OSError as error:
        remedy = msg("Choose a file in a folder that exists and has room.")
        raise InputError(
            msg("{path} cannot be written: {reason}.", path=file, reason=reason_of(error)), remedy
        ) from error


def write_atomically(path: Path, content: bytes, mode: int = 0o600) -> None:
    with replacing(path, mode) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """A stream whose content takes the file's place if the block ends well."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".thrice-")
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.chmod(mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    flush_folder(path.parent)


def flush_folder(folder: Path) -> None:
    """A new or removed name outlasts a power cut only once its folder is on disk."""
    with suppress(OSError):  # it was removed, or the system cannot flush a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
