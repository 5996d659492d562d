import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fake_embedder import FakeEmbedder
from thrice.errors import OllamaUnavailable, Stopped
from thrice.memory.index import lance_tables, search_index, vector_index
from thrice.stopping import StopSignal

NOTES = ["The doctor is upstairs", "The car is outside", "Walnuts are in the cellar"]


def best(memory, query):
    return memory.recall(query)[0].text


@pytest.mark.parametrize("damaged", ["*.manifest", "*.lance", "bookmark.json", "_indices/*/*"])
def test_damaged_tables_are_made_anew(open_memory, home, damaged):
    first = open_memory(FakeEmbedder())
    first.add(NOTES)
    first.catch_up()
    files = [path for path in (home / "memory").rglob(damaged) if path.is_file()]
    assert files
    for path in files:
        path.write_bytes(b"")
    memory = open_memory(FakeEmbedder())
    assert best(memory, "physician") == NOTES[0]
    assert "matches walnuts" in memory.search("walnuts")[0].why


def test_a_deleted_index_comes_back(memory, home):
    memory.add(NOTES)
    memory.catch_up()
    shutil.rmtree(home / "memory")
    assert best(memory, "physician") == NOTES[0]


def test_a_journal_restored_from_a_backup_is_followed(open_memory, home, tmp_path):
    memory = open_memory()
    memory.add(NOTES[:1])
    memory._store.database.query("VACUUM INTO ?", [str(tmp_path / "journal.db")])
    memory.add(NOTES[1:])
    memory.catch_up()
    shutil.copytree(home / "memory", tmp_path / "memory")
    restored = open_memory(folder=tmp_path)
    restored.add(["Figs are ripe"])
    assert best(restored, "figs") == "Figs are ripe"


def test_an_embedder_can_arrive_and_change(open_memory):
    memory = open_memory()
    memory.add(NOTES)
    assert memory.recall("physician") == []
    for embedder in (FakeEmbedder("a", 256), FakeEmbedder("b", 256), FakeEmbedder("c", 128)):
        memory.use_embedder(embedder)
        assert best(memory, "physician") == NOTES[0]


def test_a_failing_embedder_leaves_keywords_and_says_so(memory, embedder):
    memory.add(NOTES)
    embedder.error = OllamaUnavailable("Ollama went away.")
    assert best(memory, "walnuts") == NOTES[2]
    assert (memory.status().problem, memory.status().waiting) == ("Ollama went away.", 3)
    embedder.error = None
    assert best(memory, "physician") == NOTES[0]
    assert (memory.status().problem, memory.status().waiting) == ("", 0)


def test_a_stopped_catch_up_goes_on_where_it_was(memory, embedder, monkeypatch):
    monkeypatch.setattr(vector_index, "_AT_ONCE", 2)
    memory.add(NOTES)
    stop = StopSignal()
    with pytest.raises(Stopped):
        memory.catch_up(lambda progress: progress.label == "Embedding" and stop.set(), stop)
    memory.catch_up()
    assert sorted(embedder.embedded) == sorted(NOTES)


def test_a_prompt_does_not_wait_for_a_long_backlog(memory, embedder, monkeypatch):
    monkeypatch.setattr(vector_index, "_PATIENCE_SECONDS", 0)
    release, embed = threading.Event(), embedder.embed

    def slowly(texts, stop, *, query=False):
        if NOTES[0] in texts:
            release.wait(30)
        return embed(texts, stop, query=query)

    embedder.embed = slowly
    memory.add(NOTES)
    assert [each.entry.text for each in memory.for_prompt("walnuts")] == NOTES[2:]
    assert memory.status().waiting == 3
    release.set()
    assert best(memory, "physician") == NOTES[0]


def test_small_writes_are_compacted_and_large_tables_indexed(memory, home, monkeypatch):
    monkeypatch.setattr(lance_tables, "_ROWS_WORTH_AN_INDEX", 300)
    monkeypatch.setattr(lance_tables, "_PARTITION_ROWS", 10)
    monkeypatch.setattr(lance_tables, "_WRITES_BETWEEN_TIDYING", 4)
    memory.add([f"filler f{number}" for number in range(600)], "big")
    memory.catch_up()
    for note in [*NOTES, "one", "two", "three", "four", "five"]:
        memory.add([note], "small")
        memory.catch_up()
    assert len(list((home / "memory").rglob("data/*.lance"))) < 9  # of the 18 written
    assert "IvfSq" in str(memory._index.vectors.table()._open().list_indices())
    assert memory.recall("physician", "small")[0].text == NOTES[0]


def test_two_processes_write_and_search_at_once(memory, home):
    script = """
import sys, pathlib
from tests.fake_embedder import FakeEmbedder
from thrice.journal import Database
from thrice.memory import Memory
from thrice.memory.index import lance_tables
from thrice.settings import Settings
lance_tables._WRITES_BETWEEN_TIDYING = 3
home = pathlib.Path(sys.argv[1])
memory = Memory(Database(home / "journal.db"), home / "memory", FakeEmbedder(), Settings())
memory.recall("start")
print(flush=True)
for number in range(10):
    kept, lost = memory.add([f"child c{number}", f"passing p{number}"])
    assert memory.recall(f"c{number}")[0].id == kept.entry.id
    if number % 4 == 0:
        memory.forget(lost.entry.id)
"""
    memory.add(["start"])
    memory.catch_up()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, home], **pipes) as child:
        child.stdout.readline()
        for number in range(10):
            memory.add([f"parent n{number}"])
            assert best(memory, f"n{number}") == f"parent n{number}"
        assert (child.communicate()[1], child.returncode) == (b"", 0)
    memory.catch_up()
    assert memory._index._terms.count() == memory._index.vectors.table().count() == 28


def test_threads_that_search_first_at_once_leave_no_thread_behind(memory, embedder, monkeypatch):
    monkeypatch.setattr(vector_index, "_PATIENCE_SECONDS", 0)
    make, embed = search_index.SearchIndex.__init__, embedder.embed

    def make_slowly(*arguments):
        time.sleep(0.2)
        make(*arguments)

    def embed_until_stopped(texts, stop, *, query=False):
        if NOTES[0] in texts:
            stop.wait(10)
        return embed(texts, stop, query=query)

    monkeypatch.setattr(search_index.SearchIndex, "__init__", make_slowly)
    embedder.embed = embed_until_stopped
    memory.add(NOTES)
    before = set(threading.enumerate())
    with ThreadPoolExecutor() as pool:
        assert all(pool.map(memory.search, ["walnuts"] * 3))
    memory.close()
    left = set(threading.enumerate()) - before
    assert [thread.name for thread in left if "embed" in thread.name] == []


def test_a_query_that_begins_with_pages_of_space_is_not_taken_for_damage(memory, caplog):
    memory.add(NOTES)
    memory.recall(" " * 5000 + "walnuts")
    assert caplog.messages == []
