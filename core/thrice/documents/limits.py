"""How much Thrice reads, and the refusals past that, as docs/reference/files.md states them."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thrice.errors import ThriceError, UnreadableFile, reason_of
from thrice.messages import msg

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

SPLIT_IT = msg("Split it into smaller files.")
SAVE_AGAIN = msg("Open it in the program that made it and save it again.")


def read_bytes(path: Path, limit: int) -> bytes:
    name = path.name or str(path)
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(
                msg("{name} is not an ordinary file.", name=name), msg("Choose a file.")
            )
        if status.st_size > limit:
            raise UnreadableFile(
                msg(
                    "{name} is too large: {megabytes:,.0f} MB, and the limit is {limit} MB.",
                    name=name,
                    megabytes=status.st_size / MEGABYTE,
                    limit=limit // MEGABYTE,
                ),
                SPLIT_IT,
            )
        return path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableFile(
            msg("{path} does not exist.", path=name), msg("Check the path.")
        ) from error
    except OSError as error:
        raise UnreadableFile(
            msg("{path} cannot be opened: {reason}.", path=name, reason=reason_of(error)),
            msg("Check its permissions."),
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
    return UnreadableFile(
        msg("{name} is encrypted.", name=name), msg("Save a copy without the password.")
    )


def damaged(name: str) -> UnreadableFile:
    return UnreadableFile(
        msg("{name} is damaged, or not the kind of file its name says.", name=name), SAVE_AGAIN
    )


def empty(name: str) -> UnreadableFile:
    return UnreadableFile(msg("{name} is empty.", name=name), msg("Check that it was saved."))
