import zipfile

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.scripted_ollama import ScriptedModel, ScriptedOllama
from tests.scripted_openai import ScriptedOpenAi
from thrice.models.bundles import manifest
from thrice.models.setup import FALLBACK_NAME, Route, Setup
from thrice.models.sources.hub import Repository
from thrice.settings import Machine


@pytest.fixture
def bare(ollama, newcomer, monkeypatch):
    """Ollama answers, and has no model."""
    monkeypatch.delenv("THRICE_MODEL")
    ollama.models.clear()
    newcomer.start()
    newcomer.click("Continue")
    newcomer.wait_for("Recommended")
    return newcomer


def test_download_cancel_resume_and_try_an_example(bare, ollama):
    name = bare.thrice.setup.recommend().name
    ollama.library, ollama.pull_ending = {name: ScriptedModel()}, "hang"
    bare.click(f"Download {name}")
    bare.wait_for("2.5 GB of 5.0 GB")
    bare.click("Cancel")
    assert ollama.disconnected.wait(10)
    ollama.pull_ending = "stop"
    bare.click("Resume")
    bare.click("Not now")
    assert Machine.current().model == name
    bare.click("Fix a bug")
    bare.wait_for("Done when: python test_stats.py passes")
    bare.restart()
    assert bare.window.page is bare.window.work
    assert name in bare.reads(bare.window.status)


def test_the_fall_back_is_offered_when_the_library_is_out_of_reach(
    bare, ollama, monkeypatch, tmp_path
):
    weights = tmp_path / "model.gguf"
    weights.write_bytes(b"GGUF")
    found = Repository("maker/model", {weights.name: None})
    monkeypatch.setattr("thrice.models.sources.model_import.find_repository", lambda *_: found)
    monkeypatch.setattr(Repository, "fetch", lambda *_: weights)
    ollama.library = None
    bare.click(f"Download {bare.thrice.setup.recommend().name}")
    bare.click("Use the small model")
    bare.find("Not now")
    assert bare.thrice.model.name == FALLBACK_NAME


def test_a_model_is_imported_from_a_file_after_a_wrong_path(bare, tmp_path):
    field = "An offline bundle, a GGUF file, a folder, or a Hugging Face repository"
    bare.click("From a file or Hugging Face")
    bare.type(field, str(tmp_path / "mine.gguf"))
    bare.click("Import")
    bare.find("Try again")
    assert "mine.gguf" in bare.window.page.model.banner.title.text()
    (tmp_path / "mine.gguf").write_bytes(b"GGUF" + bytes(60))
    bare.click("Try again")
    bare.find("Not now")
    assert bare.thrice.model.name == "mine"


def test_a_mirror_is_offered_when_the_library_is_out_of_reach(bare, ollama):
    name, ollama.library = bare.thrice.setup.recommend().name, None
    bare.click(f"Download {name}")
    bare.click("Choose a mirror")
    assert bare.find("Mirror of Ollama's library", QLineEdit).hasFocus()
    bare.type("Mirror of Ollama's library", "127.0.0.1:5000")
    bare.click("Save mirrors")
    bare.wait_for("The mirrors are saved.")
    bare.click(f"Download {name}")
    bare.find("Use the small model")
    pulled = [body["model"] for path, body, _ in ollama.calls if path == "/api/pull"]
    assert pulled == [name, f"https://127.0.0.1:5000/library/{name}"]


def test_an_offline_bundle_brings_the_model_and_the_embedder(bare, tmp_path):
    file = tmp_path / f"carried{manifest.SUFFIX}"
    with zipfile.ZipFile(file, "w") as archive:
        description = manifest.Description(model="carried", recipe={}, embedder="small")
        archive.writestr(manifest.DESCRIPTION, description.model_dump_json())
        archive.writestr(manifest.WEIGHTS, b"GGUF")
        for name in ("config.json", "modules.json", "model.safetensors"):
            archive.writestr(f"{manifest.EMBEDDER}/{name}", "{}")
    bare.click("From a file or Hugging Face")
    bare.type("An offline bundle, a GGUF file, a folder, or a Hugging Face repository", str(file))
    bare.click("Import")
    bare.wait_for("Try an example")
    assert bare.thrice.model.name == "carried"
    assert bare.thrice.memory.embedder.name == Machine.current().embedder


def test_an_embedder_that_cannot_be_fetched_stops_nothing(bare, ollama, monkeypatch):
    # The mirror is the test's own server, which has no embedder.
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("THRICE_EMBEDDER", "made-up/embedder")
    Machine.update(hub_mirror=f"{ollama.url}/api/version")
    ollama.models["scripted:latest"] = ScriptedModel()
    bare.window.show_setup()
    bare.click("Use scripted")
    bare.click("Download")
    bare.wait_for("cannot be downloaded")
    bare.click("Not now")
    bare.click("Start with my own work")
    bare.thrice.memorize("The shed's key is under the blue pot.")
    bare.restart()
    bare.press("Ctrl+2")
    bare.type("Search memory", "key")
    bare.wait_for("Why it was found")
    assert "blue pot" in bare.reads()


def test_a_missing_ollama_is_installed_on_request(newcomer, monkeypatch, request):
    def install(*_):
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        return "ollama"

    server = ScriptedOllama()
    request.addfinalizer(server.close)
    monkeypatch.setattr(Setup, "install_route", lambda _: Route("From a test"))
    monkeypatch.setattr("thrice.models.sources.installing.install", install)
    newcomer.start()
    newcomer.click("Continue")
    newcomer.wait_for("From a test")
    newcomer.click("Install Ollama")
    newcomer.click("Use scripted")
    newcomer.find("Not now")
    newcomer.wait(lambda: "scripted" in newcomer.reads(newcomer.window.status))


def test_another_server_is_found_where_there_is_no_ollama(newcomer, monkeypatch, request):
    served = ScriptedOpenAi("LM Studio")
    request.addfinalizer(served.close)
    monkeypatch.setenv("THRICE_PORTS", served.url.rpartition(":")[2])
    newcomer.start()
    newcomer.click("Continue")
    newcomer.wait_for(served.url)
    assert "Recommended" not in newcomer.reads()
    newcomer.click("Use served")
    newcomer.find("Not now")
    newcomer.wait(lambda: "LM Studio" in newcomer.reads(newcomer.window.status))


def test_leaving_the_set_up_says_what_is_missing(newcomer):
    newcomer.start()
    newcomer.click("Continue")
    newcomer.click("Close set-up")
    newcomer.restart()
    assert "Thrice needs a model before it can work" in newcomer.reads()
    assert "Ollama is not running" in newcomer.reads()
    newcomer.click("Set up…")
    newcomer.wait_for("Ollama is not on this computer yet.")


def test_the_embedder_is_a_step_of_its_own(bare, ollama, monkeypatch):
    def download(*_):
        Machine.update(embedder="ollama:vectors")

    ollama.models["vectors:latest"] = ScriptedModel(capabilities=("embedding",))
    monkeypatch.setattr("thrice.models.setup.download_embedder", download)
    bare.window.show_setup(at_embedder=True)
    bare.click("Download")
    bare.wait_for("Try an example")
    assert bare.thrice.memory.status().embedder == "ollama:vectors"
