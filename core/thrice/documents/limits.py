"""How much Thrice reads, and the refusals past that, as docs/reference/files.md states them."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thrice.errors import ThriceError, UnreadableFile

MEGABYTE = 1_000_000
TEXT_BYTES = 50 * MEGABYTE
FILE_BYTES = 200 * MEGABYTE  # all but plain text, as they hold pictures too
UNPACKED_BYTES = 500 * MEGABYTE
LARGE_TABLE_BYTES = 8 * MEGABYTE  # a larger CSV file is parsed as its rows are asked for
TABLE_CELLS = 5_000_000
PICTURES = 10  # among the text of one document
NESTING = 4  # attachments of attachments
READER_SECONDS = 120  # for a file, or for one page of a scan
READER_BYTES = 2_000 * MEGABYTE

SPLIT_IT = "Split it into smaller files."
SAVE_AGAIN = "Open it in the program that made it and save it again."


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


@contextmanager
def parsing(name: str) -> Iterator[None]:
    """Parsers meet a damaged file with every kind of error, and seldom have one of their own."""
    try:
        yield
    except (ThriceError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise damaged(name) from error


def encrypted(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is encrypted.", "Save a copy without the password.")


def damaged(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is damaged, or not the kind of file its name says.", SAVE_AGAIN)


def empty(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is empty.", "Check that it was saved.")
