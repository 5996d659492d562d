import json
import subprocess
import sys

import pytest

from tests.scripted_ollama import Scripted, ScriptedModel
from thrice.models.fit.recommending import TABLE
from thrice.models.setup import FALLBACK_REPOSITORY
from thrice.settings import Machine, machine_folder


@pytest.fixture
def empty(ollama, monkeypatch):
    """An Ollama with no model, on a machine that is offered one."""
    ollama.models.clear()
    monkeypatch.delenv("THRICE_MODEL")
    monkeypatch.setenv("THRICE_EMBEDDER", "none")
    (machine_folder() / TABLE).write_text('[[model]]\nname = "offered"\ngigabytes = 1')
    return ollama


def thrice(*arguments):
    command = [sys.executable, "-c", "from thrice.cli import main; main()", *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def test_setup_pulls_the_recommended_model_but_not_unasked(empty):
    empty.library = {"offered": ScriptedModel()}
    assert (thrice("setup").returncode, empty.models) == (3, {})
    assert json.loads(thrice("setup", "--yes", "--json").stdout)["model"] == "offered"
    assert Machine.current().model == "offered"


def test_setup_falls_back_when_the_library_is_out_of_reach(empty, host):
    empty.library = None
    host.publish(FALLBACK_REPOSITORY, {"model.safetensors": b"weights", "config.json": b"{}"})
    done = thrice("setup", "--yes")
    assert (done.returncode, Machine.current().model) == (0, "smollm2-1.7b")
    assert "out of reach" in done.stderr


def test_setup_keeps_a_default_that_works(empty, monkeypatch):
    empty.models |= {"chosen:latest": ScriptedModel(), "other:latest": ScriptedModel()}
    Machine.update(model="chosen")
    monkeypatch.setenv("THRICE_MODEL", "other")
    assert (thrice("setup", "--yes").returncode, Machine.current().model) == (0, "chosen")


def test_a_named_model_is_never_swapped_for_the_fallback(empty):
    empty.library = None
    assert (thrice("setup", "--yes", "--model", "wanted").returncode, empty.models) == (3, {})


def test_doctor_reports_placement_speed_and_context(ollama):
    ollama.gpu_share = 0.5
    ollama.say("one two")
    report = json.loads(thrice("doctor", "--json").stdout)
    assert report["ready"]
    assert (report["device"], report["tokens_per_second"]) == ("split", 20)
    assert (report["context_tokens"], report["embedder"]) == (4096, None)


def test_doctor_still_reports_the_rest_when_the_model_does_not_load(ollama):
    ollama.say(Scripted(error="model requires more system memory"))
    done = thrice("doctor")
    assert done.returncode == 3
    assert "too large" in done.stdout
    assert "Sandbox" in done.stdout


def test_models_are_listed_and_removed_only_with_consent(ollama):
    assert thrice("models", "remove", "scripted").returncode == 2
    (listed,) = json.loads(thrice("models", "list", "--json").stdout)
    assert (listed["name"], listed["in_use"]) == ("scripted", True)
    assert (thrice("models", "remove", "scripted", "--yes").returncode, ollama.models) == (0, {})


def test_doctor_tells_what_opening_mended_and_why_there_is_no_sandbox(ollama, home, monkeypatch):
    (home / "journal.sqlite3").write_bytes(b"damaged" * 1000)
    monkeypatch.setenv("PATH", str(home))
    ollama.say("one two")
    done = thrice("doctor")
    assert "The journal was damaged" in done.stderr
    assert ("bubblewrap is not installed" in done.stdout) == (sys.platform == "linux")


def test_settings_take_lists_and_weights_as_they_are_shown():
    changes = ['allowed_private_hosts=["nas", "wiki:8080"]', 'score_weights={"checks": 0.5}']
    shown = thrice("settings", *changes, "disabled_tools=one, two").stdout.splitlines()
    assert {*changes, 'disabled_tools=["one", "two"]', "web=False"} <= set(shown)
    assert thrice("settings", *shown).stdout.splitlines() == shown
    assert "disabled_tools=[]" in thrice("settings", "disabled_tools=").stdout
    assert thrice("settings", "score_weights={").returncode == 2
