"""Giving edited files their keys back. The model saw only labels, and writes what it saw."""

from contextlib import suppress

from thrice.documents import decode_text
from thrice.errors import InputError
from thrice.tools.keys import Keys
from thrice.workspace import Snapshot, Workspace
from thrice.workspace.entries import remove


def keep_keys(workspace: Workspace, since: Snapshot, keys: Keys) -> None:
    for change in workspace.changes(since) if keys.are_known else ():
        before, after = change.before, change.after
        if not (before and after and change.is_file and b"[key " in after.replace(b"\0", b"")):
            continue
        with suppress(InputError):  # it is not text
            written = decode_text(after)
            if (text := keys.restore(written.text, decode_text(before).text)) != written.text:
                content = written.encode(text)
                remove(path := workspace.resolve(change.path))
                path.write_bytes(content)
                path.chmod(change.after_mode & 0o777)
