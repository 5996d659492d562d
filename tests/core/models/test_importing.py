import threading

import pytest

from thrice.errors import InputError, ModelUnavailable, Stopped
from thrice.models.setup import FALLBACK_REPOSITORY
from thrice.models.sources.downloading import DownloadFailed, unless_stopped
from thrice.models.sources.weights import choose_files
from thrice.progress import ignore_progress
from thrice.settings import machine_folder
from thrice.stopping import StopSignal

WEIGHTS = {"model.safetensors": bytes(range(256)) * 4000, "config.json": b"{}"}


@pytest.fixture
def bring(ollama, setup):
    return lambda source, **named: setup.import_model(
        str(source), ignore_progress, StopSignal(), **named
    )


def creations(ollama):
    return [body for path, body, _ in ollama.calls if path == "/api/create"]


def test_a_folder_is_quantized_from_only_the_files_that_matter(ollama, bring, tmp_path):
    folder = tmp_path / "My Model"
    folder.mkdir()
    for name, content in (WEIGHTS | {"tokenizer.json": b"[]", "notes.txt": b"mine"}).items():
        (folder / name).write_bytes(content)
    assert bring(folder) == "my-model"
    (body,) = creations(ollama)
    assert (body["quantize"], set(body["files"])) == ("q4_K_M", {*WEIGHTS, "tokenizer.json"})
    assert ollama.blobs[body["files"]["model.safetensors"]] == WEIGHTS["model.safetensors"]


def test_a_quantized_file_is_taken_as_it_is_and_replaces_no_model(ollama, bring, tmp_path):
    (tmp_path / "scripted.gguf").write_bytes(b"GGUF quantized")
    assert bring(tmp_path / "scripted.gguf") == "scripted-2"
    assert "quantize" not in creations(ollama)[-1]
    for name in ("scripted", "two words"):
        with pytest.raises(InputError):
            bring(tmp_path / "scripted.gguf", name=name)


def test_a_template_that_ollama_missed_is_supplied(ollama, setup, bring, tmp_path):
    ollama.import_template = "{{ .Prompt }}"
    (tmp_path / "chat.gguf").write_bytes(b"GGUF <|eot_id|>")
    bring(tmp_path / "chat.gguf")
    assert creations(ollama)[-1]["parameters"] == {"stop": ["<|eot_id|>"]}
    assert all(model.has_chat_template for model in setup.models())


@pytest.mark.parametrize(
    "source", ["", "~missing.gguf", "missing.gguf", "text.gguf", "a-00001-of-00002.gguf", "."]
)
def test_what_is_no_model_is_refused(ollama, bring, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    if source != ".":
        (tmp_path / "text.gguf").write_text("<html>")
    (tmp_path / "a-00001-of-00002.gguf").write_text("GGUF")
    with pytest.raises(InputError):
        bring(source)
    assert not creations(ollama)


@pytest.mark.parametrize(
    ("said", "error", "remedy"),
    [('unsupported architecture "Odd"', ModelUnavailable, "GGUF"), ("EOF", InputError, "again")],
)
def test_a_model_that_ollama_cannot_convert(ollama, host, bring, said, error, remedy):
    host.publish("maker/odd", WEIGHTS)
    ollama.import_error = said
    with pytest.raises(error, match=remedy):
        bring("maker/odd")


def test_one_gguf_is_chosen_from_many():
    names = ["m-Q8_0.gguf", "mmproj-q4_k_m.gguf", "m-Q4_K_M.gguf", "model.safetensors"]
    assert choose_files(names, "") == ["m-Q4_K_M.gguf"]
    assert choose_files(["M.GGUF", "notes.txt"], "") == ["M.GGUF"]


def test_a_repository_resumes_and_is_imported_once(ollama, host, setup):
    host.publish(FALLBACK_REPOSITORY, WEIGHTS | {"../outside.safetensors": b"x"})
    weights = f"/{FALLBACK_REPOSITORY}/resolve/main/model.safetensors"
    host.broken.add(weights)
    with pytest.raises(DownloadFailed):
        setup.install_fallback(ignore_progress, StopSignal())
    host.broken.clear()
    assert setup.install_fallback(ignore_progress, StopSignal()) == "smollm2-1.7b"
    assert (weights, len(WEIGHTS["model.safetensors"]) // 2) in host.requests
    assert set(ollama.blobs.values()) == set(WEIGHTS.values())
    assert not list((machine_folder() / "downloads").iterdir())
    host.requests.clear()
    assert setup.install_fallback(ignore_progress, StopSignal()) == "smollm2-1.7b"
    assert not host.requests


def test_a_repository_is_not_taken_for_another_of_the_same_name(ollama, host, bring):
    host.publish("maker/model", WEIGHTS)
    host.publish("tuner/model", WEIGHTS | {"model.safetensors": b"tuned"})
    sources = ["maker/model", "tuner/model"]
    assert [bring(source) for source in sources * 2] == ["model", "model-2"] * 2
    assert len(creations(ollama)) == 2


def test_a_repository_that_does_not_exist(host, bring):
    with pytest.raises(ModelUnavailable, match="maker/absent"):
        bring("maker/absent")


def test_an_import_can_be_stopped_while_it_downloads(ollama, host, setup):
    host.publish("maker/model", WEIGHTS)
    stop = StopSignal()
    with pytest.raises(Stopped):
        setup.import_model("maker/model", lambda progress: progress.done and stop.set(), stop)
    assert not ollama.blobs


def test_a_stop_does_not_wait_for_a_silent_connection():
    stop, answered = StopSignal(), threading.Event()
    with pytest.raises(Stopped):
        unless_stopped(lambda: (stop.set(), answered.wait()), stop)
    answered.set()
