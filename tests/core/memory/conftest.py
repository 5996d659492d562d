import pytest

from tests.fake_embedder import FakeEmbedder
from thrice.journal import Database
from thrice.memory import Memory
from thrice.settings import Settings


@pytest.fixture
def open_memory(home):
    """Opens the same data folder again, or another, as a new process would."""
    opened = []

    def open_one(embedder=None, folder=home):
        database = Database(folder / "journal.db")
        opened.append((Memory(database, folder / "memory", embedder, Settings()), database))
        return opened[-1][0]

    yield open_one
    for memory, database in opened:
        memory.close()
        database.close()


@pytest.fixture
def embedder():
    return FakeEmbedder()


@pytest.fixture
def memory(open_memory, embedder):
    return open_memory(embedder)
