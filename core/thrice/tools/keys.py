"""Keys from the environment, a `.env` file or the keyring, and their removal from text."""

import json
import os
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from pathlib import Path
from typing import Any, Literal

from thrice.documents import decode_text
from thrice.errors import InputError, StorageError
from thrice.files import write_atomically
from thrice.messages import msg
from thrice.tools.records import KeyInfo, KeyPlace
from thrice.tools.redacting import Labels, labels_for, redacted, restored

_SERVICE = "thrice"
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_SECRET_NAME = re.compile(r"(?:^|[-_])(?:(?:API)?KEY|TOKEN|SECRET|PASSW(?:OR)?D)$", re.IGNORECASE)
_WORD = re.compile("[a-z]{1,11}")
_SHORTEST = 6  # characters; anything shorter is in too many unrelated texts
_SHORTEST_GUESSED = 12  # where only its name suggests that a value is a key


class Keys:
    """Where a name has several values, the environment wins, and then the file."""

    def __init__(self, home: Path) -> None:
        self._file = home / ".env"
        self._index = home / "keys.json"  # a keyring cannot list its names
        self._lock = threading.RLock()
        self._seen: dict[str, str] = {}  # value: name. A replaced key stays hidden.
        self._stamps: tuple[int, ...] | None = None
        self._stored: dict[KeyPlace, dict[str, str]] = {}

    def get(self, name: str) -> str:
        for values in (os.environ, *self._read().values()):
            if value := values.get(name):
                self.hide(name, value)
                return value
        raise InputError(
            msg("There is no key {name}.", name=name),
            msg("Add it to the keys or to the environment."),
        )

    def list(self) -> list[KeyInfo]:
        stored = self._read()
        places = {name: place for place in reversed(stored) for name in stored[place]}
        names = sorted({*places, *_guessed_keys()})
        return [
            KeyInfo(name=name, place="environment" if os.environ.get(name) else places[name])
            for name in names
        ]

    def set(
        self, name: str, value: str, place: Literal["file", "keyring"] | None = None
    ) -> KeyInfo:
        """By default in the keyring, or in the file where the system has none."""
        if not _NAME.fullmatch(name):
            raise InputError(msg("A key cannot have that name."), msg("Use letters, digits and _."))
        if len(value := value.strip()) < _SHORTEST or not value.isprintable():
            raise InputError(
                msg("A key is one line of at least {least} characters.", least=_SHORTEST),
                msg("Paste it again."),
            )
        self.hide(name, value)
        with self._changing():
            if place != "file" and _in_keyring(name, value):
                self._list_in_index({*self._names_in_index(), name})
                self._write_to_file(name, None)
                return KeyInfo(name=name, place="keyring")
            if place == "keyring":
                raise InputError(msg("No keyring can be opened."), msg("Keep the key in the file."))
            self._write_to_file(name, value)
            return KeyInfo(name=name, place="file")

    def delete(self, name: str) -> None:
        with self._changing():
            indexed = self._names_in_index()
            if name not in {*indexed, *self._read()["file"]}:
                raise InputError(
                    msg("Thrice keeps no key {name}.", name=name),
                    msg("One from the environment is removed there."),
                )
            self._write_to_file(name, None)
            if name in indexed:
                if _from_keyring(name) != "" and not _in_keyring(name, None):
                    raise InputError(
                        msg("The keyring cannot be opened."), msg("Unlock it, and try again.")
                    )
                self._list_in_index(indexed - {name})

    def hide(self, name: str, value: str) -> None:
        """Treat a value as a key from now on, unless it is plainly a setting."""
        is_a_word = _WORD.fullmatch(value) and not _SECRET_NAME.search(name)
        if len(value) >= _SHORTEST and not (is_a_word or _is_a_path(value)):
            with self._lock:
                self._seen[value] = name

    def hide_if_secret(self, name: str, value: str) -> None:
        if _SECRET_NAME.search(name):
            self.hide(name, value)

    def redact(self, text: str) -> str:
        return self.redact_within(text)  # type: ignore[no-any-return]

    def redact_within(self, value: Any) -> Any:
        return redacted(value, labels) if (labels := self._labels()) else value

    def restore(self, text: str, original: str) -> str:
        """`text` was made from the redacted `original`, and gets the keys of that back."""
        return restored(text, original, self._labels())

    def _labels(self) -> Labels:
        with self._lock:
            self._read()
            known = {key: name for name, key in _guessed_keys().items()} | self._seen
        return labels_for(tuple(known.items()))

    def _read(self) -> dict[KeyPlace, dict[str, str]]:
        with self._lock:
            if (stamps := tuple(map(_stamp, (self._file, self._index)))) != self._stamps:
                in_keyring = {name: _from_keyring(name) or "" for name in self._names_in_index()}
                self._stored = {"file": self._values_in_file(), "keyring": in_keyring}
                self._stamps = stamps
                for values in self._stored.values():
                    for name, value in values.items():
                        self.hide(name, value)
            return self._stored

    def _values_in_file(self) -> dict[str, str]:
        if not self._file.is_file():
            return {}
        from dotenv import dotenv_values

        with suppress(OSError, InputError):
            text = StringIO(self._text_of_file())
            return {k: v for k, v in dotenv_values(stream=text, interpolate=False).items() if v}
        return {}

    def _text_of_file(self) -> str:
        content = self._file.read_bytes()
        return decode_text(content, self._file.name).text if content else ""

    def _write_to_file(self, name: str, value: str | None) -> None:
        from dotenv import set_key, unset_key

        if self._file.is_file():  # PowerShell writes UTF-16, and dotenv edits only UTF-8
            write_atomically(self._file.resolve(), self._text_of_file().encode())
        if value is not None:
            self._file.touch(mode=0o600)
            set_key(self._file, name, value)
            self._file.chmod(0o600)
        elif name in self._values_in_file():
            unset_key(self._file, name)

    def _names_in_index(self) -> frozenset[str]:
        try:
            return frozenset(map(str, json.loads(self._index.read_bytes())["names"]))
        except (OSError, ValueError, LookupError, TypeError):
            return frozenset()

    def _list_in_index(self, names: Iterable[str]) -> None:
        write_atomically(self._index, json.dumps({"version": 1, "names": sorted(names)}).encode())

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (OSError, UnicodeError) as error:
                raise StorageError(
                    msg("The keys cannot be written: {kind}.", kind=type(error).__name__),
                    msg("Correct {file} or its permissions.", file=self._file),
                ) from error
            finally:
                self._stamps = None


def _guessed_keys() -> dict[str, str]:
    named = {name: os.environ.get(name, "") for name in os.environ if _SECRET_NAME.search(name)}
    return {n: v for n, v in named.items() if len(v) >= _SHORTEST_GUESSED and not _is_a_path(v)}


def _is_a_path(value: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(value).is_absolute() and Path(value).exists()
    return False


def _stamp(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns + path.stat().st_size
    except OSError:
        return 0


def _in_keyring(name: str, value: str | None) -> bool:
    """Stores or deletes. Each backend has errors of its own."""
    import keyring

    try:
        if value is None:
            keyring.delete_password(_SERVICE, name)
        else:
            keyring.set_password(_SERVICE, name, value)
        return keyring.get_password(_SERVICE, name) == value
    except Exception:
        return False


def _from_keyring(name: str) -> str | None:
    """Empty if it has no such key, and None if it cannot be opened."""
    import keyring

    try:
        return keyring.get_password(_SERVICE, name) or ""
    except Exception:
        return None
