"""The operating systems' sandboxes, as prefixes for a command line."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from thrice.workspace.sockets import socket_filter, sockets_bound_in, sockets_in


@dataclass(frozen=True)
class View:
    """All that a confined process may see, besides the system's own programs."""

    copy: Path
    shown_at: Path  # where the process finds the copy
    lent: Sequence[str]  # paths under `shown_at` that come from the user's folder
    readable: Sequence[Path]
    files: Path  # Thrice's own, read-only
    cache: Path  # kept from one script to the next
    temporary: Path
    original: Path | None = None  # the user's folder, read-only, for what the stand-ins hold
    masked: frozenset[tuple[str, int]] = frozenset()  # what cannot be opened there, with its inode
    has_sockets: bool = True  # whether it may make a Unix socket, as some tests need to


# Where these are for a confinement that can move things.
FILES_AT, CACHE_AT, TEMPORARY_AT = Path("/run/thrice"), Path("/run/cache"), Path("/tmp")
ORIGINAL_AT = Path("/run/original")


class Confinement(Protocol):
    name: ClassVar[str]
    moves_copy: ClassVar[bool]  # whether it can show the copy at the original's path

    def prefix(self, view: View) -> list[str]: ...


_LINUX_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"),
    *("/nix/store", "/gnu/store", "/run/current-system/sw", "/home/linuxbrew/.linuxbrew"),
)
# The rest of /etc stays hidden: it holds keys, and addresses with passwords in them.
_LINUX_SETTINGS = (
    *("alternatives", "fonts", "group", "hosts", "java*", "ld.so.*", "ld-musl*", "localtime"),
    *("mime.types", "nsswitch.conf", "os-release", "passwd", "perl", "python3*", "R"),
    *("ssl/certs", "ssl/openssl.cnf", "crypto-policies", "timezone"),
)


class Bubblewrap:
    name: ClassVar[str] = "bubblewrap"
    moves_copy: ClassVar[bool] = True

    def __init__(self, program: str, with_proc: bool, with_filter: bool = True) -> None:
        self._filter = socket_filter() if with_filter else b""
        self._system = [Path(path) for path in _LINUX_SYSTEM if Path(path).exists()]
        settings = [path for name in _LINUX_SETTINGS for path in Path("/etc").glob(name)]
        # No --new-session: the caller starts one, and ends the sandbox by its process group.
        self._start = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        self._start += ["--dev", "/dev", *(["--proc", "/proc"] if with_proc else [])]
        self._start += _read_only([*self._system, *settings])

    def prefix(self, view: View) -> list[str]:
        covered = [*self._system, view.shown_at]
        readable = []
        for path in sorted(set(view.readable)):
            if not any(path.is_relative_to(folder) for folder in covered):
                covered.append(path)
                readable.append(path)
        lent = [view.shown_at / path for path in view.lent]
        start = self._start
        if self._filter and not view.has_sockets:
            (rules := view.files / "_filter").write_bytes(self._filter)
            start = ["/bin/sh", "-c", 'exec "$@" 9<"$0"', str(rules), *start, "--seccomp", "9"]
        return [
            *start,
            *("--bind", str(view.temporary), str(TEMPORARY_AT)),
            *("--bind", str(view.temporary), "/dev/shm"),
            *("--bind", str(view.cache), str(CACHE_AT)),
            *("--ro-bind", str(view.files), str(FILES_AT)),
            *_read_only(readable),
            *_masks(sockets_bound_in([*self._system, *readable], view.shown_at)),
            *("--bind", str(view.copy), str(view.shown_at)),
            *_read_only(lent),
            *_masks(sockets_in(lent)),
            *_original(view),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(view.shown_at), "--"),
        ]


def _read_only(paths: Iterable[Path]) -> list[str]:
    return [word for path in paths for word in ("--ro-bind-try", str(path), str(path))]


def _masks(files: Iterable[Path]) -> list[str]:
    """No device can be opened on such a mount, so this refuses and does not read as empty."""
    return [word for file in files for word in ("--ro-bind", "/dev/null", str(file))]


def _original(view: View) -> list[str]:
    if view.original is None:
        return []
    words = ["--ro-bind", str(view.original), str(ORIGINAL_AT)]
    for path, _ in sorted(view.masked):
        real, shown = view.original / path, ORIGINAL_AT / path
        if real.exists() and not real.is_symlink():  # a link shows only what is there anyway
            words += ["--tmpfs", str(shown)] if real.is_dir() else _masks([shown])
    return words


_MACOS_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/System/Library", "/System/Cryptexes", "/opt/homebrew"),
    *("/System/Volumes/Preboot/Cryptexes", "/opt/local", "/nix/store", "/Applications/Xcode.app"),
    *("/Library/Apple", "/Library/Developer", "/Library/Fonts", "/Library/Frameworks"),
    *("/private/etc/ssl", "/private/var/db/timezone", "/private/var/db/dyld"),
    *("/private/var/select", "/private/etc/apache2/mime.types", "/private/etc/localtime"),
)
_SEATBELT_RULES = """(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
"""


class Seatbelt:
    name: ClassVar[str] = "Seatbelt"
    moves_copy: ClassVar[bool] = False

    def prefix(self, view: View) -> list[str]:
        readable = [*map(Path, _MACOS_SYSTEM), *view.readable, view.files]
        writable = [view.copy, view.temporary, view.cache]
        grants = [("allow file-read* file-map-executable", path) for path in readable + writable]
        grants += [("allow file-write*", path) for path in writable]
        if original := view.original:  # the last rule that fits decides
            masks = [("deny file-read*", original / path) for path, _ in sorted(view.masked)]
            masks = [mask for mask in masks if not mask[1].is_symlink()]
            grants = [("allow file-read*", original), *masks, *grants]
        # Paths travel as parameters, so that none is ever read as part of the profile.
        rules, parameters = _SEATBELT_RULES, []
        for number, (rights, path) in enumerate(grants):
            rules += f'({rights} (subpath (param "P{number}")))\n'
            parameters += ["-D", f"P{number}={os.path.realpath(path)}"]
        return ["/usr/bin/sandbox-exec", "-p", rules, *parameters]
