"""Another computer, mirrors, and a context size that fits."""

import json

import pytest

from tests import scripted_ollama
from tests.scripted_ollama import ScriptedModel, ScriptedOllama
from thrice.cli import main
from thrice.errors import InputError, OllamaUnavailable
from thrice.models.fit.hardware import GB
from thrice.models.serving.model_server import ModelServer
from thrice.models.setup import Setup
from thrice.models.sources.mirrors import hub_environment
from thrice.progress import ignore_progress
from thrice.settings import Machine
from thrice.stopping import StopSignal

QUIETLY = (ignore_progress, StopSignal())


@pytest.fixture
def other():
    server = ScriptedOllama()
    server.models = {"large:latest": ScriptedModel()}
    yield server
    server.close()


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["models", *arguments, "--json"])
    return ended.value.code, json.loads(capsys.readouterr().out)


def test_a_chosen_host_lasts_and_never_counts_as_this_computer(ollama, other, setup, monkeypatch):
    monkeypatch.delenv("THRICE_MODEL")
    setup.choose("scripted")
    setup.use_host(other.url.removeprefix("http://"))
    later = ModelServer()
    assert later.remote_host() == "127.0.0.1"
    assert not later.is_local()
    assert Setup(later).state().model == "large"
    assert setup.fit("large") is None
    setup.use_host(None)
    assert (ModelServer().remote_host(), setup.state().model) == (None, "scripted")


def test_a_host_that_has_gone_is_not_replaced_by_the_local_one(ollama, other, setup):
    setup.use_host(other.url)
    other.close()
    state = Setup(ModelServer()).state()
    assert other.url in state.problem.cause
    assert not state.needs_install
    assert not ollama.calls


def test_a_host_that_does_not_answer_is_not_kept(ollama, other, setup):
    other.close()
    with pytest.raises(OllamaUnavailable):
        setup.use_host(other.url)
    assert Machine.current().host is None


@pytest.mark.parametrize("text", ["", "two words", "ftp://127.0.0.1", "127.0.0.1:port"])
def test_what_is_no_address_is_refused(setup, text):
    with pytest.raises(InputError, match="not an address"):
        setup.use_host(text)


def test_a_model_from_a_mirror_gets_its_usual_name(ollama, setup, monkeypatch):
    def pull(handler):
        assert handler.body["insecure"]
        ollama.models[handler.name.removeprefix("http://")] = ScriptedModel()
        handler.line(status="success")

    monkeypatch.setattr(scripted_ollama.Handler, "api_pull", pull)
    setup.use_mirrors(library="http://127.0.0.1:5000/")
    assert setup.pull("tiny:1b", *QUIETLY) == "tiny:1b"
    pulled = [body["model"] for path, body, _ in ollama.calls if path == "/api/pull"]
    assert pulled == ["http://127.0.0.1:5000/library/tiny:1b"]
    assert set(ollama.models) == {"scripted:latest", "tiny:1b"}


def test_a_hub_mirror_is_used_and_gets_no_token(ollama, setup, host, monkeypatch):
    handler, tokens = host.RequestHandlerClass, []
    serve = handler.do_GET
    monkeypatch.setattr(
        handler, "do_GET", lambda self: (tokens.append(self.headers["Authorization"]), serve(self))
    )
    monkeypatch.setenv("HF_TOKEN", "made-up")
    monkeypatch.setenv("HF_ENDPOINT", f"{host.url}/elsewhere")
    host.publish("maker/tiny", {"tiny.gguf": b"GGUF"})
    setup.use_mirrors(hub=host.url)
    assert setup.import_model("maker/tiny", *QUIETLY) == "tiny"
    assert tokens == [None, None]
    assert hub_environment()["HF_ENDPOINT"] == host.url


def test_a_bad_mirror_changes_neither(setup):
    with pytest.raises(InputError):
        setup.use_mirrors(library="127.0.0.1:5000", hub="not a mirror")
    with pytest.raises(InputError, match="path"):
        setup.use_mirrors(library="127.0.0.1:5000/models")
    assert Machine.current().library_mirror is None


def test_a_context_that_fits_is_found_without_loading_the_model(ollama, setup):
    ollama.model.size, ollama.model.trained_context = 10 * GB, 131_072
    assert not setup.fit("scripted", 65_536).fits
    assert setup.context_that_fits("scripted", 65_536) == 8192
    assert setup.context_that_fits("scripted", 4096) == 4096
    ollama.model.size = 20 * GB
    assert setup.context_that_fits("scripted", 4096) is None
    assert not ollama.loaded


def test_the_commands(ollama, other, capsys):
    ollama.say("one two", {"city": "Lisbon", "nights": 3})
    assert command(capsys, "test")[1]["follows_schema"]
    assert command(capsys, "host", other.url) == (0, {"host": other.url, "is_local": False})
    assert command(capsys, "host", other.url, "--local")[0] == 2
    assert command(capsys, "host", "--local") == (0, {"host": None, "is_local": True})
    command(capsys, "mirrors", "--library", "127.0.0.1:5000", "--hub", "127.0.0.1:5001")
    kept = {"library": "https://127.0.0.1:5000", "hub": None}
    assert command(capsys, "mirrors", "--hub", "") == (0, kept)
