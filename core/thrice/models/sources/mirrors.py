"""Other places to download from, where Ollama's library or Hugging Face is out of reach."""

import os
import re
from urllib.parse import urlsplit

from thrice.errors import InputError
from thrice.messages import msg
from thrice.settings import Machine

_ADDRESS = r"https?://(\w[\w.-]*|\[[\da-f:]+\])(:\d{1,5})?(/[\w./~%-]*)?"


def mirror_address(text: str, *, may_have_path: bool) -> str | None:
    """The address in full. Empty text is no mirror."""
    if not (text := text.strip().rstrip("/")):
        return None
    address = text if "://" in text else f"https://{text}"
    if not re.fullmatch(_ADDRESS, address, re.ASCII | re.IGNORECASE):
        raise InputError(
            msg("{text!r} is not a mirror's address.", text=text),
            msg("Give one such as https://mirror.example.org."),
        )
    if urlsplit(address).path and not may_have_path:
        raise InputError(
            msg("Ollama cannot download from a path such as {text}.", text=text),
            msg("Give only the mirror's host, and its port if it has one."),
        )
    return address


def hub_mirror() -> str | None:
    """The one chosen in Thrice, else that of HF_ENDPOINT."""
    return Machine.current().hub_mirror or os.environ.get("HF_ENDPOINT", "").rstrip("/") or None


def hub_token() -> bool | None:
    """False withholds the user's Hugging Face token, which a stranger's mirror must not get."""
    return False if Machine.current().hub_mirror else None


def hub_environment() -> dict[str, str]:
    """Makes a child process download from the chosen mirror."""
    mirror = Machine.current().hub_mirror
    return {"HF_ENDPOINT": mirror, "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"} if mirror else {}


def mirrored_name(name: str) -> str:
    """A model's name in the library's mirror. One that names a registry itself is left alone."""
    mirror = Machine.current().library_mirror
    if mirror is None or name.count("/") > 1:
        return name
    return f"{mirror}/{name if '/' in name else f'library/{name}'}"
