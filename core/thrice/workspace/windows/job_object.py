"""A process in a Job Object: it has no window, and it and its children end when Thrice does."""

import ctypes
import msvcrt
import os
import subprocess
import sys
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from ctypes import byref, sizeof
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path
from typing import Any

from thrice.workspace.windows import api

assert sys.platform == "win32"

_SUSPENDED, _UNICODE_ENVIRONMENT, _EXTENDED_STARTUP = 0x4, 0x400, 0x80000
_HANDLE_LIST, _SECURITY_CAPABILITIES = 0x20002, 0x20009
_ACCOUNTING, _UI_RESTRICTIONS, _EXTENDED_LIMITS = 1, 4, 9
_NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x400, 0x2000
_ALL_OF_THE_DESKTOP = 0xFF  # the clipboard, other programs' windows, settings, logging off
_GROUP_ENABLED = 0x4
_FOREVER = 0xFFFFFFFF


class JobProcess:
    """`subprocess.Popen` can neither enter an AppContainer nor join a job before it runs.

    `container` is the SID of an AppContainer, followed by those of its capabilities.
    """

    def __init__(
        self,
        arguments: Sequence[str] | str,
        folder: Path,
        environment: Mapping[str, str],
        container: Sequence[str] = (),
    ) -> None:
        self.returncode: int | Any = None  # as Popen declares it
        self._job = api.create_job(None, None)
        weakref.finalize(self, api.close, self._job)
        self._set(_EXTENDED_LIMITS, api.JobLimits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG))
        if container:
            self._set(_UI_RESTRICTIONS, DWORD(_ALL_OF_THE_DESKTOP))
        with ExitStack() as cleanup:
            (stdin, nothing), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
            self.stdout, self.stderr = os.fdopen(out, "rb", 0), os.fdopen(err, "rb", 0)
            for descriptor in (stdin, nothing, stdout, stderr):
                cleanup.callback(os.close, descriptor)
            startup = _startup([stdin, stdout, stderr], container, cleanup)
            started = _create_suspended(arguments, folder, environment, startup)
            cleanup.callback(api.close, started.thread)
            self.pid: int = started.pid
            self._process = started.process
            weakref.finalize(self, api.close, self._process)
            try:
                api.join_job(self._job, self._process)
            except OSError:
                api.terminate(self._process, 1)
                raise
            api.resume(started.thread)

    def wait(self) -> int:
        code = DWORD()
        api.wait(self._process, _FOREVER)
        api.exit_code(self._process, byref(code))
        self.returncode = code.value
        return code.value

    def kill(self) -> None:
        """End the whole job, and wait for it, since a dying process still holds its files."""
        api.terminate_job(self._job, 1)
        deadline = time.monotonic() + 5
        while self._active_processes() and time.monotonic() < deadline:
            time.sleep(0.005)

    def _active_processes(self) -> int:
        accounts = (DWORD * 12)()  # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
        api.query_job(self._job, _ACCOUNTING, accounts, sizeof(accounts), None)
        return int(accounts[10])

    def _set(self, kind: int, value: Any) -> None:
        api.set_job(self._job, kind, byref(value), sizeof(value))


def _startup(streams: list[int], container: Sequence[str], cleanup: ExitStack) -> api.StartupInfoEx:
    handles = [msvcrt.get_osfhandle(descriptor) for descriptor in streams]
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    values: dict[int, Any] = {_HANDLE_LIST: (HANDLE * 3)(*handles)}
    if container:
        own, *others = (cleanup.enter_context(api.sid_of(text)) for text in container)
        enabled = [api.SidAndAttributes(sid, _GROUP_ENABLED) for sid in others]
        capabilities = (api.SidAndAttributes * len(enabled))(*enabled)
        values[_SECURITY_CAPABILITIES] = api.SecurityCapabilities(own, capabilities, len(others))
    size = ctypes.c_size_t()
    api.start_attributes(None, len(values), 0, byref(size))
    attributes = ctypes.create_string_buffer(size.value)
    if not api.start_attributes(attributes, len(values), 0, byref(size)):
        raise ctypes.WinError(ctypes.get_last_error())
    cleanup.callback(values.clear)  # the list only points at them, so they must outlive it
    cleanup.callback(api.end_attributes, attributes)
    for key, value in values.items():
        api.set_attribute(attributes, 0, key, byref(value), sizeof(value), None, None)
    startup = api.StartupInfoEx(sizeof(api.StartupInfoEx), flags=subprocess.STARTF_USESTDHANDLES)
    startup.stdin, startup.stdout, startup.stderr = handles
    startup.attributes = ctypes.addressof(attributes)
    return startup


def _create_suspended(
    arguments: Sequence[str] | str,
    folder: Path,
    environment: Mapping[str, str],
    startup: api.StartupInfoEx,
) -> api.ProcessInformation:
    line = arguments if isinstance(arguments, str) else subprocess.list2cmdline(arguments)
    block = "".join(f"{name}={environment[name]}\0" for name in sorted(environment, key=str.upper))
    flags = _SUSPENDED | _UNICODE_ENVIRONMENT | _EXTENDED_STARTUP | subprocess.CREATE_NO_WINDOW
    started = api.ProcessInformation()
    api.create_process(
        *(None, ctypes.create_unicode_buffer(line), None, None, True, flags),
        *(ctypes.create_unicode_buffer(block + "\0"), str(folder), byref(startup), byref(started)),
    )
    return started
