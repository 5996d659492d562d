import errno
import os

import pytest

from thrice.errors import StorageError
from thrice.memory.index import faults, table_folder
from thrice.memory.index.lance_tables import TermTable

IN_USE = "lance error: 另一个程序正在使用此文件，进程无法访问。 (os error 32), commit.rs:620"


@pytest.mark.parametrize(
    ("on_windows", "error", "is_damage"),
    [
        (True, RuntimeError("Access is denied. (os error 5)"), False),
        (True, OSError(IN_USE), False),
        (True, ValueError('Os { code: 112, kind: StorageFull, message: "Kein Platz" }'), False),
        (True, RuntimeError("The system cannot find the file specified. (os error 2)"), True),
        (False, RuntimeError("Input/output error (os error 5)"), True),
        (False, RuntimeError("No space left on device (os error 28)"), False),
        (False, PermissionError(errno.EACCES, "Permission denied"), False),
        (False, ValueError("Invalid magic number in the table quota-notes"), True),
    ],
)
def test_a_refusal_is_known_by_its_number(tmp_path, monkeypatch, on_windows, error, is_damage):
    monkeypatch.setattr(faults, "_ON_WINDOWS", on_windows)
    assert faults.is_damage(error, tmp_path) == is_damage


@pytest.fixture
def failing(memory, monkeypatch):
    """Makes the next keyword searches raise the given errors."""
    memory.add(["The ferry leaves at noon."])
    assert memory.recall("ferry")
    errors, best = [], TermTable.best

    def search(*arguments):
        if errors:
            raise errors.pop()
        return best(*arguments)

    monkeypatch.setattr(TermTable, "best", search)
    monkeypatch.setattr(TermTable, "discard", lambda _: pytest.fail("The table was emptied"))
    return errors


def test_a_file_that_is_held_for_a_moment_costs_nothing(memory, failing, monkeypatch):
    monkeypatch.setattr(faults, "_ON_WINDOWS", True)
    monkeypatch.setattr(table_folder, "_IN_USE_SECONDS", 0)
    failing.append(OSError(IN_USE))
    assert memory.recall("ferry")
    failing += [OSError(IN_USE)] * 2
    with pytest.raises(StorageError, match="antivirus"):
        memory.recall("ferry")


def test_a_disk_without_hard_links_is_named(memory, failing, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(os, "link", refuse)
    failing.append(RuntimeError("Operation not supported (os error 95)"))
    with pytest.raises(StorageError, match="exFAT"):
        memory.recall("ferry")
