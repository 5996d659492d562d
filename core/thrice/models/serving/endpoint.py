"""Where a model server is, and which program it is."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from thrice.errors import InputError
from thrice.messages import msg

Kind = Literal["Ollama", "llama.cpp", "LM Studio", "Jan", "vLLM", "OpenAI-compatible server"]
OTHER: Kind = "OpenAI-compatible server"
OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Endpoint:
    url: str
    kind: Kind = OTHER
    version: str = ""  # only Ollama's is known
    key: str | None = field(default=None, repr=False)

    @property
    def label(self) -> str:
        return f"{self.kind} {self.version}".strip()

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    def is_at_least(self, *release: int) -> bool:
        found = tuple(map(int, re.findall(r"\d+", self.version)[:3]))
        return found >= release or found == (0, 0, 0)  # a build from source has no number


def server_url(host: str) -> str:
    """Read OLLAMA_HOST as the server does. It is a bind address too, so 0.0.0.0 means loopback."""
    host = host.strip().strip("\"'").strip()
    scheme, _, rest = host.rpartition("://")
    try:
        parts = urlsplit(f"//[{rest}]" if rest in ("::", "::1") else f"//{rest}")
        port = parts.port or {"": OLLAMA_PORT, "http": 80, "https": 443}[scheme]
    except (ValueError, KeyError):
        raise InputError(
            msg("OLLAMA_HOST is {host!r}, which is not an address.", host=host),
            msg("Set it to something like 127.0.0.1:11434, or unset it."),
        ) from None
    name = parts.hostname or "127.0.0.1"
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(name, name)
    name = f"[{name}]" if ":" in name else name
    path = parts.path.rstrip("/").removesuffix("/v1")  # which other servers show as their address
    return f"{scheme or 'http'}://{name}:{port}{path}"


def typed_url(address: str) -> str:
    """The same for an address that the user has just typed."""
    if re.fullmatch(r"[\w.:/\[\]-]+", address.strip(), re.ASCII):
        with suppress(InputError):
            return server_url(address)
    raise InputError(
        msg("{address!r} is not an address.", address=address),
        msg("Give one such as 127.0.0.1:1234 or gpu-box:11434."),
    )
