"""What one run keeps from the model and the journal: the user's keys and the folder's secrets."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from thrice.agent.execution.request import RunRequest
from thrice.documents import decode_text
from thrice.errors import InputError
from thrice.privacy import Masker, Privacy
from thrice.tools.keys import Keys
from thrice.workspace import Snapshot, Workspace


class Secrets:
    def __init__(self, keys: Keys, request: RunRequest) -> None:
        self._keys, self._request = keys, request
        self._masker = Masker(Privacy(None))  # until the folder is open
        checks = (check.describe() for check in request.done_when)
        self._typed = [*request.goals, *request.corrections, *checks]
        self.spare(self._typed)

    def guard(self, workspace: Workspace) -> None:
        """Reveal the files that the user named, and mask what the other hidden ones hold."""
        request = self._request
        found = list(workspace.privacy.left_out_files())
        if not request.lineage:  # a delegated goal is in the model's words
            words = "\n".join([*request.goals, *request.corrections, request.plan_goal])
            named = Privacy.named_in(words, (path for path, _ in found))
            workspace.reveal([*named, *request.chosen_files, *request.carried])
        self._masker = Masker(workspace.privacy, found)
        self.spare(self._typed)

    def spare(self, own_words: Iterable[str]) -> None:
        """A password that the user told Thrice is there to be used."""
        for text in own_words:
            self._masker.spare(text)

    def redact(self, value: Any) -> Any:
        return self._masker.mask_within(self._keys.redact_within(value))

    def put_back(self, workspace: Workspace, since: Snapshot) -> None:
        """Give edited files their secrets. The model saw only labels, and writes what it saw."""
        for change in workspace.changes(since).edits:
            before, after = change.before, change.after
            if not (before and after and change.is_file):
                continue
            if any(label in after.replace(b"\0", b"") for label in (b"[key ", b"[secret ")):
                with suppress(InputError):  # it is not text
                    written, original = decode_text(after), decode_text(before).text
                    text = self._masker.unmask(written.text, self._keys.redact(original))
                    if (text := self._keys.restore(text, original)) != written.text:
                        workspace.write(change.path, written.encode(text))
