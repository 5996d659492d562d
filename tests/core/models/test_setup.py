from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted_ollama import LAYER_BYTES, Scripted, ScriptedModel
from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable, Stopped
from thrice.models.setup import LibraryUnreachable
from thrice.progress import ignore_progress
from thrice.settings import Machine
from thrice.stopping import StopSignal


def test_the_state_without_ollama(setup):
    state = setup.state()
    assert (state.needs_install, state.ready, state.embedder) == (True, False, None)


def test_the_state_without_a_model_and_with_one(ollama, setup):
    assert setup.state().model == "scripted"
    ollama.models = {"remote:latest": ScriptedModel(remote_host="https://cloud.invalid")}
    state = setup.state()
    assert (state.ollama, state.models, state.ready) == (ollama.version, (), False)
    assert isinstance(state.problem, ModelUnavailable)


def test_choosing_and_removing(ollama, setup):
    with pytest.raises(ModelUnavailable):
        setup.choose("absent")
    assert setup.choose("scripted:latest") == Machine.current().model == "scripted"
    setup.remove("scripted")
    assert (ollama.models, Machine.current().model) == ({}, None)


def test_fit_is_estimated_without_loading_and_grows_with_the_window(ollama, setup):
    ollama.model.trained_context = 131_072
    assert setup.fit("scripted", 4096).where == "CPU"
    assert not setup.fit("scripted", 131_072).fits
    assert not ollama.loaded


def test_speed(ollama, setup):
    ollama.gpu_share = 1
    ollama.say(Scripted("one two three", ending="length"))
    assert setup.measure(None, 4096, StopSignal()).label == "GPU, 20.0 tokens a second"


def test_a_model_that_crawls_is_not_waited_for(ollama, setup, monkeypatch):
    monkeypatch.setattr("thrice.models.profiles.driving.MEASURING_SECONDS", 0)
    ollama.say(Scripted("one two three", ending="hang"))
    assert setup.measure(None, 4096, StopSignal()).tokens_per_second > 0


def test_a_pull_can_be_stopped_and_resumed(ollama, setup):
    ollama.library, ollama.pull_ending = {"new:4b": ScriptedModel()}, "hang"
    stop, seen = StopSignal(), []
    with ThreadPoolExecutor() as pool:
        pulling = pool.submit(setup.pull, "new:4b", ignore_progress, stop)
        assert ollama.hanging.wait(20)
        stop.set()
        assert isinstance(pulling.exception(20), Stopped)
    assert ollama.disconnected.wait(20)
    ollama.pull_ending = "stop"
    assert setup.pull("new:4b", seen.append, StopSignal()) == "new:4b"
    counted = [(progress.done, progress.total) for progress in seen if progress.total]
    assert counted[0] == (LAYER_BYTES // 2, LAYER_BYTES)
    assert counted[-1] == (LAYER_BYTES + 100, LAYER_BYTES + 100)
    assert Machine.current().model is None


@pytest.mark.parametrize(
    ("name", "ending", "error"),
    [
        ("new", "no_done", ModelUnavailable),
        ("new", "die", OllamaUnavailable),
        ("unknown", "stop", ModelUnavailable),
        ("new:cloud", "stop", ModelUnavailable),
        ("two words", "stop", InputError),
        ("new", "offline", LibraryUnreachable),
    ],
)
def test_a_pull_that_fails_says_which_way(ollama, setup, name, ending, error):
    ollama.library = None if ending == "offline" else {"new": ScriptedModel()}
    ollama.pull_ending = ending
    with pytest.raises(error) as raised:
        setup.pull(name, ignore_progress, StopSignal())
    assert type(raised.value) is error
    assert raised.value.remedy
