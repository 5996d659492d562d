"""Which addresses a request may go to."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from thrice.errors import InputError
from thrice.messages import msg

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Sequence[str]]

_GLOBAL_UNICAST = ip_network("2000::/3")
_TRANSLATED = ip_network("64:ff9b::/96")
# Older Pythons take these for global.
_SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23")]


class AddressRefused(InputError):
    """The request was never sent."""


def system_resolver(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(answer[4][0]) for answer in answers]


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _TRANSLATED:
            return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    special = any(address in network for network in _SPECIAL)
    return address.is_global and not (special or address.is_multicast)


def checked_addresses(host: str, port: int, allowed: Sequence[str], resolve: Resolver) -> list[str]:
    """The name is looked up once, and the caller connects to what was checked.

    An entry of `allowed` is a name, an address, either with `:port`, or a network.
    """
    try:
        answers = [ip_address(host)]
    except ValueError:
        try:
            answers = [ip_address(answer) for answer in resolve(host)]
        except (OSError, ValueError):
            answers = []
    if not answers:
        raise InputError(
            msg("{host} was not found.", host=host), msg("Check the address and the connection.")
        )
    for address in answers:
        if not (is_public(address) or any(_covers(each, host, port, address) for each in allowed)):
            raise AddressRefused(
                msg("{host} is at a private address.", host=host),
                msg("The user can allow it with the setting allowed_private_hosts."),
            )
    return [str(address) for address in dict.fromkeys(answers)]


def _covers(entry: str, host: str, port: int, address: Address) -> bool:
    entry = entry.strip().casefold()
    with suppress(ValueError):
        return address in ip_network(entry, strict=False)
    names = (host.casefold().rstrip("."), str(address), f"[{address}]")
    return any(entry in (name, f"{name}:{port}") for name in names)
