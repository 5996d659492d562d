"""Giving edited files their line ends and encoding back, which scripts change by accident."""

import re
from collections import Counter, defaultdict, deque
from contextlib import suppress

from thrice.documents import Decoded, decode_text, is_packed
from thrice.errors import InputError
from thrice.workspace.path_entries import remove
from thrice.workspace.scratch import Snapshot, Workspace

_LARGEST = 32 * 2**20
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def keep_text_forms(workspace: Workspace, since: Snapshot, script: str = "") -> None:
    """Unless a file's form is all that changed in it, or the script itself deals with line ends."""
    if "\\r" in script:
        return
    for change in workspace.changes(since).edits:
        before, after = change.before, change.after
        if not (before and after and change.is_file) or is_packed(change.path):
            continue
        if change.before_mode == change.after_mode and max(len(before), len(after)) <= _LARGEST:
            with suppress(InputError, UnicodeError):  # binary, or its encoding is too small
                if (kept := in_the_form_of(before, after)) != after:
                    remove(path := workspace.resolve(change.path))
                    path.write_bytes(kept)
                    path.chmod(change.after_mode & 0o777)


def in_the_form_of(before: bytes, after: bytes) -> bytes:
    if b"\r" not in before + after and before.isascii():
        return after
    form = decode_text(before)
    old = _LINE.findall(before[len(form.mark) :].decode(form.encoding))
    new = _LINE.findall(_text_of(after, form))
    if [line for line, _ in old] == [line for line, _ in new]:
        return after
    # A line that was there keeps its own end, which matters where a file mixes them.
    ends: dict[str, deque[str]] = defaultdict(deque)
    for line, end in old:
        if end:
            ends[line].append(end)
    counts = Counter(end for _, end in old if end)
    usual = max(counts, key=counts.__getitem__, default="")
    lines = (
        line + (end and (ends[line].popleft() if ends.get(line) else usual or end))
        for line, end in new
    )
    return form.mark + "".join(lines).encode(form.encoding)


def _text_of(content: bytes, form: Decoded) -> str:
    """A script writes UTF-8, or else the encoding that it read."""
    if b"\0" not in content and not (form.mark and content.startswith(form.mark)):
        with suppress(UnicodeDecodeError):
            if form.encoding.startswith("utf") or not _is_mostly_as_it_was(content, form):
                return content.decode("utf-8-sig")
    if form.encoding.startswith(("utf-16", "utf-32")) and not content.startswith(form.mark):
        raise UnicodeError
    return content.removeprefix(form.mark).decode(form.encoding)


def _is_mostly_as_it_was(content: bytes, form: Decoded) -> bool:
    """A few Chinese characters in GB18030 can pass for UTF-8."""
    signs = {sign for sign in content.decode(form.encoding, "replace") if not sign.isascii()}
    return 2 * len(signs.intersection(form.text)) > len(signs)
