"""A diff is held in memory, so it has a limit."""

import pytest

from tests.responders import replying
from tests.runs import fenced
from thrice import Thrice
from thrice.errors import InputError

LIMIT = 2**20


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr("thrice.workspace.comparing.MAX_DIFF_BYTES", LIMIT)


def test_too_much_output_is_refused_unread_and_can_be_thrown_away(open_copy):
    workspace = open_copy()
    copy = workspace.path
    for number in range(3):
        (copy / f"{number}.bin").write_bytes(bytes([number]) * LIMIT)
    with pytest.raises(InputError, match=r"3 MB.*1 MB"):
        workspace.changes()
    assert [path.name for path in (workspace.area / "contents").iterdir()] == ["pack"]
    workspace.restore(workspace.opened)
    assert workspace.snapshot() == workspace.opened


def test_a_script_that_writes_too_much_ends_its_run(ollama, folder, confined):
    script = f"for n in range(3):\n    open(f'{{n}}.bin', 'wb').write(b'x' * {LIMIT})"
    ollama.responder = replying("process", fenced(script))
    with Thrice() as thrice:
        ended = thrice.run("Split a.txt into three files", folder).wait()
    assert (ended.status, ended.changes) == ("failed", "none")
    assert "1 MB" in ended.problem.cause
