"""How much Thrice reads, and the refusals past that. docs/library.md states the same figures."""

import io
import stat
import zipfile
from pathlib import Path

from thrice.errors import UnreadableFile

MEGABYTE = 1_000_000
TEXT_BYTES = 50 * MEGABYTE
FILE_BYTES = 200 * MEGABYTE  # PDF, DOCX and XLSX, which hold pictures too
UNPACKED_BYTES = 500 * MEGABYTE
TABLE_CELLS = 5_000_000
READER_SECONDS = 120
READER_BYTES = 2_000 * MEGABYTE

SPLIT_IT = "Split it into smaller files."
SAVE_AGAIN = "Open it in the program that made it and save it again."
UNLOCK_IT = "Save a copy without the password."

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_bytes(path: Path, limit: int) -> bytes:
    name = path.name or str(path)
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(f"{name} is not an ordinary file.", "Choose a file.")
        if status.st_size > limit:
            raise UnreadableFile(
                f"{name} is too large: {status.st_size / MEGABYTE:,.0f} MB, "
                f"and the limit is {limit // MEGABYTE} MB.",
                SPLIT_IT,
            )
        return path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableFile(f"{name} does not exist.", "Check the path.") from error
    except OSError as error:
        raise UnreadableFile(
            f"{name} cannot be opened: {error.strerror}.", "Check its permissions."
        ) from error


def check_office_file(data: bytes, name: str) -> None:
    """DOCX and XLSX files are zip archives, unless a password wraps them in the old format."""
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableFile(f"{name} is encrypted.", UNLOCK_IT)
        raise UnreadableFile(f"{name} is in the format of Office 2003.", "Save it as DOCX or XLSX.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged(name) from error
    if unpacked > UNPACKED_BYTES:
        raise UnreadableFile(
            f"{name} is too large: it unpacks to {unpacked / MEGABYTE:,.0f} MB, "
            f"and the limit is {UNPACKED_BYTES // MEGABYTE} MB.",
            SPLIT_IT,
        )


def damaged(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is damaged, or not the kind of file its name says.", SAVE_AGAIN)


def empty(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is empty.", "Check that it was saved.")
