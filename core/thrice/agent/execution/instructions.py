"""A folder's AGENTS.md, which counts only in the wording that the user agreed to."""

from pathlib import Path

from thrice.agent.execution.services import Services
from thrice.documents import decode_text
from thrice.errors import InputError
from thrice.events import Frozen
from thrice.files import expanded
from thrice.journal import Database
from thrice.messages import msg
from thrice.text import estimate_tokens, storable
from thrice.thinking.summarizing import trimmed
from thrice.workspace.path_entries import digest_of

FILE_NAME = "AGENTS.md"
_MOST_BYTES = 64_000
_SHARE_OF_WINDOW = 8


class Instructions(Frozen):
    text: str
    trusted: bool
    changed: bool  # the user trusted an earlier wording


def instructions_in(database: Database, folder: Path) -> Instructions | None:
    if not (text := _read(folder)):
        return None
    rows = database.query(
        "SELECT digest FROM trusted_instructions WHERE folder = ?", [_key(folder)]
    )
    trusted = bool(rows) and rows[0][0] == digest_of(storable(text).encode())
    return Instructions(text=text, trusted=trusted, changed=bool(rows) and not trusted)


def instructions_for(services: Services, folder: Path | None) -> str:
    """What goes into a prompt: the start of the text, if it is too long for all of it."""
    found = instructions_in(services.journal.database, folder) if folder else None
    if not (found and found.trusted):
        return ""
    tokens = (services.settings.context_tokens or 4096) // _SHARE_OF_WINDOW
    start = found.text[: tokens * 8]
    return trimmed(start, tokens) if estimate_tokens(start) > tokens else start


def trust(database: Database, folder: Path, shown: str | None) -> None:
    if not (text := _read(folder)):
        raise InputError(
            msg("{folder} has no {file} that can be read.", folder=folder, file=FILE_NAME),
            msg("Write one first."),
        )
    if shown is not None and shown != text:
        raise InputError(
            msg("{file} has changed since it was shown.", file=FILE_NAME), msg("Read it again.")
        )
    with database.transaction() as connection:
        connection.execute(
            "INSERT OR REPLACE INTO trusted_instructions VALUES (?, ?)",
            [_key(folder), digest_of(storable(text).encode())],
        )


def distrust(database: Database, folder: Path) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM trusted_instructions WHERE folder = ?", [_key(folder)])


def _read(folder: Path) -> str:
    """Empty if there is none. A link may not bring in a file from elsewhere."""
    try:
        real = expanded(folder).resolve()
        path = (real / FILE_NAME).resolve()
        if not (path.is_relative_to(real) and path.is_file()) or path.stat().st_size > _MOST_BYTES:
            return ""
        return decode_text(path.read_bytes(), FILE_NAME).text.replace("\r\n", "\n").strip()
    except (OSError, RuntimeError, ValueError, InputError):
        return ""


def _key(folder: Path) -> str:
    return storable(str(expanded(folder).resolve()))
