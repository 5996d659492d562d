"""The real child process, with a stand-in for the library in it. tests/live runs the real model."""

import os
import threading

import pytest

from thrice.errors import ModelUnavailable, Stopped
from thrice.models.embedder import download_embedder, open_embedder
from thrice.models.serving.model_server import ModelServer
from thrice.progress import ignore_progress
from thrice.stopping import StopSignal

STAND_IN = """
import os, time

class SentenceTransformer:
    max_seq_length = dtype = None

    def __init__(self, folder, device, local_files_only):
        assert local_files_only and os.environ["HF_HUB_OFFLINE"] == "1" and device == "cpu"
        print("Loading weights")

    def modules(self):
        return []

    def encode_document(self, texts, **options):
        if "hang" in texts:
            time.sleep(60)
        if "crash" in texts:
            os._exit(9)
        return [[len(text), 1 / len(text)] for text in texts]

    def encode_query(self, texts, **options):
        return [[-1, -1] for text in texts]
"""
HUB = """
import os, pathlib

def snapshot_download(name, dry_run=False, **options):
    if dry_run or name == "nobody/nothing":
        raise OSError("No route to the Hub")
    model = pathlib.Path(os.environ["HF_HUB_CACHE"], "models--" + name.replace("/", "--"))
    for file in ("refs/main", "snapshots/abc/config.json", "snapshots/abc/model.safetensors"):
        (model / file).parent.mkdir(parents=True, exist_ok=True)
        (model / file).write_text("abc")
"""


@pytest.fixture
def model_folder(tmp_path, monkeypatch):
    libraries, cache = tmp_path / "libraries", str(tmp_path / "cache")
    libraries.mkdir()
    (libraries / "sentence_transformers.py").write_text(STAND_IN)
    (libraries / "huggingface_hub.py").write_text(HUB)
    (libraries / "torch.py").write_text("cpu = None")
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", cache)
    monkeypatch.setenv("HF_HUB_CACHE", cache)
    for name in ("config.json", "model.safetensors"):
        (tmp_path / name).touch()
    return tmp_path


@pytest.fixture
def local(model_folder):
    embedder = open_embedder(str(model_folder), ModelServer())
    yield embedder
    embedder.close()


def test_vectors_come_back_in_order_from_another_process(local):
    lengths = [(number * 37) % 70 + 1 for number in range(70)]
    assert local.embed(["x" * n for n in lengths], StopSignal())[:, 0].tolist() == lengths
    assert local.embed(["a question"], StopSignal(), query=True).tolist() == [[-1, -1]]


@pytest.mark.parametrize(("text", "cause"), [("crash", "process ended"), ("", "ZeroDivision")])
def test_a_failure_is_explained_and_the_next_call_works(local, text, cause):
    with pytest.raises(ModelUnavailable, match=cause):
        local.embed([text], StopSignal())
    assert len(local.embed(["again"], StopSignal())) == 1


def test_a_model_that_cannot_load_is_not_tried_at_every_search(local, model_folder):
    library = model_folder / "libraries" / "sentence_transformers.py"
    for source in ("raise OSError('cut-off weights')", STAND_IN):
        library.write_text(source)
        with pytest.raises(ModelUnavailable, match="cut-off weights"):
            local.embed(["text"], StopSignal())


def test_a_stop_ends_the_work(local):
    stop = StopSignal()
    threading.Timer(0.2, stop.set).start()
    with pytest.raises(Stopped):
        local.embed(["hang"], stop)


def test_only_a_download_makes_an_embedder_the_machines(model_folder, monkeypatch):
    server = ModelServer()
    with pytest.raises(ModelUnavailable, match="No route"):
        download_embedder("nobody/nothing", ignore_progress, StopSignal())
    assert open_embedder(None, server) is None
    with pytest.raises(ModelUnavailable, match="not on this computer"):
        open_embedder("some/model", server).identity()
    download_embedder("some/model", ignore_progress, StopSignal())
    assert "some/model" in open_embedder(None, server).identity()
    monkeypatch.setenv("THRICE_EMBEDDER", "none")
    assert open_embedder(None, server) is None


def test_an_ollama_model_can_embed(ollama, open_memory):
    memory = open_memory(open_embedder(f"ollama:{os.environ['THRICE_MODEL']}", ModelServer()))
    memory.add(["The cellar holds walnuts", "The attic holds skis"])
    assert "close in meaning" in memory.search("the attic holds skis")[0].why
    memory.use_embedder(open_embedder("ollama:absent", ModelServer()))
    assert memory.recall("walnuts")[0].text == "The cellar holds walnuts"
    assert "thrice models pull absent" in memory.status().problem
