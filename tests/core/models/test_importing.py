import hashlib
import json
import threading

import gguf
import numpy as np
import pytest

from tests.scripted_ollama import OLD, Handler
from thrice.errors import InputError, ModelUnavailable, Stopped, UnreadableFile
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
    body = creations(ollama)[0]
    assert set(body["files"]) == {*WEIGHTS, "tokenizer.json"}
    assert ollama.models["my-model:latest"].quantization == "Q4_K_M"
    assert ollama.blobs[body["files"]["model.safetensors"]] == WEIGHTS["model.safetensors"]


def test_a_quantized_file_is_taken_as_it_is_and_replaces_no_model(ollama, bring, tmp_path):
    (tmp_path / "scripted.gguf").write_bytes(b"GGUF quantized")
    assert bring(tmp_path / "scripted.gguf") == "scripted-2"
    assert "quantize" not in creations(ollama)[-1]
    for name in ("scripted", "two words"):
        with pytest.raises(InputError):
            bring(tmp_path / "scripted.gguf", name=name)


@pytest.mark.parametrize("given", ["{{ .Prompt }}", "{{ range .Messages }}<|eot_id|>{{ end }}"])
def test_a_missing_or_closed_template_is_replaced(ollama, setup, bring, tmp_path, given):
    ollama.import_template = given
    (tmp_path / "chat.gguf").write_bytes(b"GGUF <|eot_id|>")
    bring(tmp_path / "chat.gguf")
    assert creations(ollama)[-1]["parameters"] == {"stop": ["<|eot_id|>"]}
    assert setup.models()[0].profile.continues_prefill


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


@pytest.mark.parametrize(("version", "said"), [(OLD, "unsupported architecture"), ("0.35.0", "")])
def test_weights_that_ollama_cannot_convert_are_not_downloaded(ollama, host, bring, version, said):
    host.publish("maker/odd", WEIGHTS)
    ollama.version, ollama.import_error = version, said
    with pytest.raises(ModelUnavailable, match="GGUF"):
        bring("maker/odd")
    assert not any("safetensors" in path for path, _ in host.requests)


def test_an_incomplete_file_is_named(ollama, host, bring):
    host.publish("maker/cut", WEIGHTS)
    ollama.import_error = "unexpected EOF"
    with pytest.raises(UnreadableFile):
        bring("maker/cut")


@pytest.mark.parametrize("version", [OLD, "0.35.0"])
def test_the_owners_gguf_edition_is_preferred(ollama, host, setup, version):
    ollama.version = version
    host.publish(FALLBACK_REPOSITORY, WEIGHTS)
    host.publish(f"{FALLBACK_REPOSITORY}-GGUF", {"small-q4_k_m.gguf": b"GGUF quantized"})
    assert setup.install_fallback(ignore_progress, StopSignal()) == "smollm2-1.7b"
    assert list(ollama.blobs.values()) == [b"GGUF quantized"]


def test_a_newer_ollama_is_not_asked_to_quantize(ollama, bring, tmp_path):
    ollama.version = "0.35.0"
    (tmp_path / "large.gguf").write_bytes(b"GGUF")
    assert ollama.models[f"{bring(tmp_path / 'large.gguf')}:latest"].quantization == "F16"


def test_the_uploaded_weights_are_deleted_and_nothing_else(ollama, host, bring, tmp_path):
    blobs = {
        name: tmp_path / f"sha256-{hashlib.sha256(content).hexdigest()}"
        for name, content in (WEIGHTS | {"model": b"converted"}).items()
    }
    for blob in blobs.values():
        blob.touch()
    ollama.import_weights = str(blobs["model"])
    host.publish("maker/model", WEIGHTS)
    bring("maker/model")
    assert [name for name, blob in blobs.items() if not blob.exists()] == ["model.safetensors"]


@pytest.mark.parametrize(
    ("steps", "rule"),
    [(["Digits", "ByteLevel"], "smollm"), (["ByteLevel"], "gpt-2"), (["Split", "ByteLevel"], None)],
)
def test_a_lost_pre_tokenizer_is_put_back(ollama, host, bring, tmp_path, steps, rule):
    ollama.import_weights = str(tmp_path / f"sha256-{'0' * 64}")
    writer = gguf.GGUFWriter(ollama.import_weights, "llama")
    writer.add_tokenizer_pre("default")
    writer.add_tensor("weight", np.arange(64, dtype=np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    splitting = {"type": "Sequence", "pretokenizers": [{"type": step} for step in steps]}
    tokenizer = json.dumps({"pre_tokenizer": splitting}).encode()
    host.publish("maker/model", WEIGHTS | {"tokenizer.json": tokenizer})

    assert bring("maker/model") == "model"

    files = [body["files"] for body in creations(ollama) if "files" in body][-1]
    assert ("model.gguf" in files) == bool(rule)
    if rule:
        (tmp_path / "mended.gguf").write_bytes(ollama.blobs[files["model.gguf"]])
        mended = gguf.GGUFReader(tmp_path / "mended.gguf")
        assert mended.fields["tokenizer.ggml.pre"].contents() == rule
        assert list(mended.tensors[0].data) == list(range(64))


def test_a_stop_before_quantizing_leaves_no_model(ollama, setup, tmp_path, monkeypatch):
    stop, show = StopSignal(), Handler.api_show
    monkeypatch.setattr(Handler, "api_show", lambda handler: (stop.set(), show(handler)))
    (tmp_path / "large.gguf").write_bytes(b"GGUF")
    with pytest.raises(Stopped):
        setup.import_model(str(tmp_path / "large.gguf"), ignore_progress, stop)
    assert "large:latest" not in ollama.models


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
    assert set(ollama.blobs.values()) == {b"", *WEIGHTS.values()}
    assert not list((machine_folder() / "downloads").iterdir())
    host.requests.clear()
    assert setup.install_fallback(ignore_progress, StopSignal()) == "smollm2-1.7b"
    assert not host.requests


def test_a_repository_is_not_taken_for_another_of_the_same_name(ollama, host, bring):
    host.publish("maker/model", WEIGHTS)
    host.publish("tuner/model", WEIGHTS | {"model.safetensors": b"tuned"})
    sources = ["maker/model", "tuner/model"]
    assert [bring(source) for source in sources * 2] == ["model", "model-2"] * 2
    assert set(ollama.models) == {"scripted:latest", "model:latest", "model-2:latest"}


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
