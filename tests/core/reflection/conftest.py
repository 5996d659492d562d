import pytest

from tests.fake_embedder import FakeEmbedder
from tests.pupil import Pupil
from thrice import Thrice


@pytest.fixture
def thrice(ollama):
    with Thrice(namespace="work", embedder=FakeEmbedder()) as app:
        app.configure(rounds=2)
        yield app


@pytest.fixture
def pupil(ollama, tmp_path):
    return Pupil(ollama, tmp_path)
