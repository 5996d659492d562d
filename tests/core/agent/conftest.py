import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill
from tests.responders import replying
from thrice import Thrice


@pytest.fixture
def thrice(ollama):
    with Thrice(embedder=FakeEmbedder()) as app:
        yield app


@pytest.fixture
def folder(tmp_path):
    return lambda files=None: fill(tmp_path / "project", files or {})


@pytest.fixture
def model_says(ollama):
    """Script a kind of work, then the replies in order. The last one repeats."""

    def script(work, *replies, **more):
        ollama.responder = replying(work, *replies, **more)

    return script
