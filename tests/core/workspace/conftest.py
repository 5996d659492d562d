import os
from contextlib import ExitStack

import pytest

from tests.folders import fill
from thrice.stopping import StopSignal
from thrice.workspace import ChangeStore, Sandbox, Workspace


@pytest.fixture
def stop():
    return StopSignal()


@pytest.fixture
def folder(tmp_path):
    return fill(tmp_path / "my 项目", {"a.txt": "one\n", "src/b.py": "x = 1\n"})


@pytest.fixture
def open_copy(folder, home, stop):
    with ExitStack() as stack:
        yield lambda path=folder: stack.enter_context(Workspace.open(path, home / "scratch", stop))


@pytest.fixture
def confined():
    sandbox = Sandbox.probe()
    if not sandbox.confined and (os.name == "nt" or not os.environ.get("CI")):
        pytest.skip(sandbox.why_not)
    assert sandbox.confined, sandbox.why_not
    return sandbox


@pytest.fixture(params=["confined", "unconfined"])
def sandbox(request):
    return request.getfixturevalue("confined") if request.param == "confined" else Sandbox()


@pytest.fixture
def store(home):
    return ChangeStore(home / "changes")


@pytest.fixture
def all_large(monkeypatch):
    """No file is read or fetched ahead, as if each were a film."""
    monkeypatch.setattr("thrice.workspace.initial_state.LARGEST_READ", 0)
    monkeypatch.setattr("thrice.workspace.scratch.LARGEST_FETCHED", 0)
    monkeypatch.setattr("thrice.workspace.comparing._LARGEST_DELETED_SHOWN", 0)
