import pytest

from thrice.models.server import OllamaServer


@pytest.fixture
def server():
    server = OllamaServer()
    yield server
    server.close()
