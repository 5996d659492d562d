import pytest

from tests.fake_embedder import FakeEmbedder
from thrice.journal import Database
from thrice.memory import Memory
from thrice.memory.library import Library
from thrice.settings import Settings


@pytest.fixture
def start(home):
    """Each call is a fresh start of the app on the same data folder."""
    opened = []

    def start():
        database = Database(home / "journal.sqlite")
        memory = Memory(database, home / "memory", FakeEmbedder(), Settings())
        opened.extend([memory, database])
        return Library(database, memory), memory

    yield start
    for part in opened:
        part.close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path.resolve() / "我的 notes"


@pytest.fixture
def write(folder):
    def write(name, content):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
