from contextlib import ExitStack

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill
from tests.responders import replying
from tests.runs import BUGGY, RIGHT, fenced
from thrice import Thrice


@pytest.fixture
def open_thrice(home):
    with ExitStack() as stack:
        yield lambda folder=home: stack.enter_context(Thrice(folder, embedder=FakeEmbedder()))


@pytest.fixture
def project(tmp_path):
    return fill(tmp_path / "project", BUGGY)


@pytest.fixture
def edit(ollama, project):
    """Runs a task that rewrites shapes.py, and returns its last event."""

    def run(thrice, text=RIGHT, goal="Fix shapes.py", **options):
        ollama.responder = replying("edit", fenced(text))
        return thrice.run(goal, project, critique=False, cache=False, **options).wait()

    return run
