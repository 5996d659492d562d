import json
import zipfile
from pathlib import Path

import pytest

from thrice.errors import InputError, ModelUnavailable, UnreadableFile
from thrice.models.bundles.packing import make_bundle
from thrice.models.bundles.unpacking import install_bundle
from thrice.models.serving.model_server import ModelServer
from thrice.progress import ignore_progress
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal

WEIGHTS = b"GGUF quantized " * 100


class ServerWithWeights(ModelServer):
    """Names a model's file as a real Ollama does."""

    def look_up(self, path, body=None, stop=None):
        shown = {"modelfile": f"FROM {self.weights}\nRENDERER plain\n", "system": "Be brief."}
        shown["parameters"] = 'stop    "<end>"\nstop    "<eot>"\ntop_k    20'
        return super().look_up(path, body, stop) | (shown if path == "/api/show" else {})


@pytest.fixture
def source(ollama, tmp_path):
    embedder = tmp_path / "small-embedder"
    (embedder / "1_Pooling").mkdir(parents=True)
    for name in ("config.json", "model.safetensors", "1_Pooling/config.json"):
        (embedder / name).write_text(name)
    Machine.update(embedder=str(embedder))
    server = ServerWithWeights()
    server.weights = tmp_path / "blob"
    server.weights.write_bytes(WEIGHTS)
    return server


@pytest.fixture
def bundle(source, ollama, tmp_path, monkeypatch):
    """Made on one computer. What follows happens on a bare one."""
    file = make_bundle(source, tmp_path / "旅行 kit", None, ignore_progress, StopSignal())
    ollama.models.clear()
    monkeypatch.setenv("THRICE_MACHINE", str(tmp_path / "other"))
    return file


def install(file):
    return install_bundle(ModelServer(), file, ignore_progress, StopSignal())


def test_a_bundle_sets_up_a_bare_computer(bundle, ollama):
    name = install(bundle)

    assert bundle.name == "旅行 kit.thrice-bundle"
    assert Machine.current().model == name
    assert list(ollama.blobs.values()) == [WEIGHTS]
    recipe = [body for path, body, _ in ollama.calls if path == "/api/create"][-1]
    assert recipe["parameters"] == {"stop": ["<end>", "<eot>"], "top_k": 20}
    assert (recipe["system"], recipe["renderer"]) == ("Be brief.", "plain")
    embedder = Path(Machine.current().embedder)
    assert (embedder / "1_Pooling/config.json").read_text() == "1_Pooling/config.json"
    assert install(bundle) == name


def cut_short(file):
    file.write_bytes(file.read_bytes()[:900])


def with_a_changed_byte(file):
    file.write_bytes(file.read_bytes().replace(b"quantized", b"quantizes", 1))


def leading_outside(file):
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("../stray.txt", "x")


@pytest.mark.parametrize("damage", [cut_short, with_a_changed_byte, leading_outside, Path.unlink])
def test_a_damaged_bundle_installs_nothing(bundle, ollama, damage):
    damage(bundle)

    with pytest.raises(UnreadableFile, match="旅行 kit"):
        install(bundle)

    assert not ollama.models
    assert not list(machine_folder().iterdir())


def test_a_newer_bundle_is_refused(ollama, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "new.thrice-bundle", "w") as archive:
        archive.writestr("bundle.json", json.dumps({"version": 2}))

    with pytest.raises(InputError, match="newer Thrice"):
        install(file)


def test_weights_out_of_reach_are_explained(source, tmp_path):
    source.weights.unlink()

    with pytest.raises(ModelUnavailable, match="folder"):
        make_bundle(source, tmp_path / "kit", None, ignore_progress, StopSignal())


def test_a_tuned_model_is_not_packed_as_its_base(source, tmp_path):
    source.weights = f"{source.weights}\nADAPTER {source.weights}"

    with pytest.raises(ModelUnavailable, match="adapter"):
        make_bundle(source, tmp_path / "kit", None, ignore_progress, StopSignal())
