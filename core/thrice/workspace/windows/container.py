"""An AppContainer for the scripts that run on Thrice's own Python.

A process in one has no network, and opens only the system's files and those whose permissions
name it. Thrice never changes the permissions of the user's files, so a folder's own environment
and the programs that a command starts stay outside.
"""

import ctypes
import hashlib
import os
import stat
import struct
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from ctypes import byref, c_void_p
from pathlib import Path

from thrice.folders import machine_folder
from thrice.stopping import StopSignal
from thrice.workspace.confinement import View
from thrice.workspace.path_entries import digest_of
from thrice.workspace.process import Limits, Outcome, run_process
from thrice.workspace.windows import api

assert sys.platform == "win32"

_PROFILE = "thrice.scripts"
_ALREADY_EXISTS = ctypes.c_long(0x800700B7).value
_READ, _MODIFY = 0x1200A9, 0x1301BF  # neither includes changing the permissions
_FILE, _DACL, _GRANT, _INHERITED_BY_ALL = 1, 4, 1, 3


class AppContainer:
    name = "AppContainer"

    def __init__(self, readable: Sequence[Path]) -> None:
        _create_profile()
        self._sid = _sid("S-1-15-2", _PROFILE, 7)  # as Windows derives it from the name
        for path in readable:
            # Under Program Files this is refused, and not needed. The probe has the last word.
            with suppress(OSError):
                self._show_once(path)

    def run(
        self,
        view: View,
        arguments: Sequence[str] | str,
        folder: Path,
        environment: Mapping[str, str],
        stop: StopSignal,
        seconds: float,
        limits: Limits,
    ) -> Outcome:
        # A capability for each copy keeps one run out of the copy of another.
        capability = _sid("S-1-15-3-1024", str(view.copy), 8)
        _grant(view.files, capability, _READ)
        folders = (view.copy, view.cache, view.temporary)
        for writable in folders:
            _grant(writable, capability, _MODIFY)
        # Windows starts no container without this variable.
        environment = {**environment, "LOCALAPPDATA": str(view.temporary)}
        try:
            container = (self._sid, capability)
            return run_process(arguments, folder, environment, stop, seconds, limits, container)
        finally:
            # A junction would lead Thrice, which is not confined, out of the copy.
            for junction in [path for top in folders for path in _junctions(top)]:
                junction.rmdir()

    def _show_once(self, path: Path) -> None:
        """Windows visits every file below `path`, which takes a while for Python's libraries."""
        identity = (self._sid, str(path), path.stat().st_ino)
        done = machine_folder() / "appcontainer" / digest_of(ascii(identity).encode())[:16]
        if not done.exists():
            _grant(path, self._sid, _READ)
            done.parent.mkdir(parents=True, exist_ok=True)
            done.touch()


def _create_profile() -> None:
    result = api.create_profile(_PROFILE, "Thrice", "Scripts of Thrice")
    if result not in (0, _ALREADY_EXISTS):
        raise ctypes.WinError(result)


def _sid(authority: str, name: str, parts: int) -> str:
    digest = hashlib.sha256(name.encode("utf-16-le", "surrogatepass")).digest()
    return "-".join([authority, *map(str, struct.unpack_from(f"<{parts}I", digest))])


def _grant(path: Path, trustee: str, rights: int) -> None:
    descriptor, old, new = c_void_p(), c_void_p(), c_void_p()
    with ExitStack() as cleanup:
        sid = cleanup.enter_context(api.sid_of(trustee))
        api.read_security(str(path), _FILE, _DACL, None, None, byref(old), None, byref(descriptor))
        cleanup.callback(api.free, descriptor)
        if old:  # a disk without permissions has no list, and a new one would lock the user out
            entry = api.ExplicitAccess(rights, _GRANT, _INHERITED_BY_ALL, api.Trustee(sid=sid))
            api.add_to_acl(1, byref(entry), old, byref(new))
            cleanup.callback(api.free, new)
            api.write_security(str(path), _FILE, _DACL, None, None, new, None)


def _junctions(top: Path) -> Iterator[Path]:
    folders = [top]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                tag = entry.stat(follow_symlinks=False).st_reparse_tag
                if tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
                    yield Path(entry)
                elif entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))
