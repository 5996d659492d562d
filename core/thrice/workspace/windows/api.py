"""The calls and structures of Win32 that the standard library lacks."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, byref, c_size_t, c_uint64, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR, LPWSTR, UINT, WORD
from typing import Any

assert sys.platform == "win32"


def _fields(*groups: tuple[str, Any]) -> list[tuple[str, Any]]:
    return [(name, kind) for names, kind in groups for name in names.split()]


class StartupInfoEx(Structure):
    _fields_ = _fields(
        ("size", DWORD),
        ("reserved desktop title", LPWSTR),
        ("x y width height columns rows fill flags", DWORD),
        ("show reserved2", WORD),
        ("reserved3", c_void_p),
        ("stdin stdout stderr", HANDLE),
        ("attributes", c_void_p),
    )


class ProcessInformation(Structure):
    _fields_ = _fields(("process thread", HANDLE), ("pid thread_id", DWORD))


class JobLimits(Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = _fields(
        ("process_time job_time", c_uint64),
        ("flags", DWORD),
        ("least_working_set most_working_set", c_size_t),
        ("processes", DWORD),
        ("affinity", c_size_t),
        ("priority scheduling", DWORD),
        ("io_counters", c_uint64 * 6),
        ("process_memory job_memory peak_process_memory peak_job_memory", c_size_t),
    )


class SidAndAttributes(Structure):
    _fields_ = _fields(("sid", c_void_p), ("attributes", DWORD))


class SecurityCapabilities(Structure):
    _fields_ = _fields(
        ("container", c_void_p),
        ("capabilities", POINTER(SidAndAttributes)),
        ("count reserved", DWORD),
    )


class Trustee(Structure):
    _fields_ = _fields(("multiple", c_void_p), ("operation form kind", DWORD), ("sid", c_void_p))


class ExplicitAccess(Structure):
    _fields_ = _fields(("rights mode inheritance", DWORD), ("trustee", Trustee))


def _true(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _zero(result: int) -> int:
    if result:
        raise ctypes.WinError(result)
    return result


def _call(name: str, check: Callable[[Any], int] | None, result: Any, *parameters: Any) -> Any:
    library, _, function = name.partition(".")
    call = getattr(ctypes.WinDLL(library, use_last_error=True), function)
    call.restype, call.argtypes = result, parameters
    if check:
        call.errcheck = lambda result, *_: check(result)
    return call


_P = c_void_p
close = _call("kernel32.CloseHandle", None, BOOL, HANDLE)
free = _call("kernel32.LocalFree", None, _P, _P)
wait = _call("kernel32.WaitForSingleObject", None, DWORD, HANDLE, DWORD)
exit_code = _call("kernel32.GetExitCodeProcess", _true, BOOL, HANDLE, _P)
resume = _call("kernel32.ResumeThread", None, DWORD, HANDLE)
terminate = _call("kernel32.TerminateProcess", None, BOOL, HANDLE, UINT)
create_process = _call(
    "kernel32.CreateProcessW", _true, BOOL, _P, LPWSTR, _P, _P, BOOL, DWORD, _P, LPCWSTR, _P, _P
)
start_attributes = _call(
    "kernel32.InitializeProcThreadAttributeList", None, BOOL, _P, DWORD, DWORD, _P
)
set_attribute = _call(
    "kernel32.UpdateProcThreadAttribute", _true, BOOL, _P, DWORD, c_size_t, _P, c_size_t, _P, _P
)
end_attributes = _call("kernel32.DeleteProcThreadAttributeList", None, None, _P)

create_job = _call("kernel32.CreateJobObjectW", _true, HANDLE, _P, _P)
set_job = _call("kernel32.SetInformationJobObject", _true, BOOL, HANDLE, DWORD, _P, DWORD)
query_job = _call("kernel32.QueryInformationJobObject", _true, BOOL, HANDLE, DWORD, _P, DWORD, _P)
join_job = _call("kernel32.AssignProcessToJobObject", _true, BOOL, HANDLE, HANDLE)
terminate_job = _call("kernel32.TerminateJobObject", None, BOOL, HANDLE, UINT)

_parse_sid = _call("advapi32.ConvertStringSidToSidW", _true, BOOL, LPCWSTR, _P)
read_security = _call(
    "advapi32.GetNamedSecurityInfoW", _zero, DWORD, LPCWSTR, DWORD, DWORD, _P, _P, _P, _P, _P
)
write_security = _call(
    "advapi32.SetNamedSecurityInfoW", _zero, DWORD, LPCWSTR, DWORD, DWORD, _P, _P, _P, _P
)
add_to_acl = _call("advapi32.SetEntriesInAclW", _zero, DWORD, DWORD, _P, _P, _P)


def create_profile(name: str, title: str, description: str) -> int:
    """Gives an HRESULT. It is looked up late, since processes must start where it is missing."""
    parameters = (LPCWSTR, LPCWSTR, LPCWSTR, _P, DWORD, _P)
    try:
        create = _call("userenv.CreateAppContainerProfile", None, ctypes.c_long, *parameters)
    except AttributeError as error:
        raise OSError("this system has none") from error
    sid = c_void_p()
    result = create(name, title, description, None, 0, byref(sid))
    free(sid)
    return int(result)


@contextmanager
def sid_of(text: str) -> Iterator[c_void_p]:
    sid = c_void_p()
    _parse_sid(text, byref(sid))
    try:
        yield sid
    finally:
        free(sid)
