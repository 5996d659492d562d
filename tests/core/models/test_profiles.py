"""The test drive, and what becomes of its findings."""

import threading

import pytest

from tests.scripted_ollama import CURRENT, Scripted
from thrice.models.base import Message, Profile, Request
from thrice.models.client import ServedModel
from thrice.models.profiles.idle import IdleDriver
from thrice.models.serving.model_server import ModelServer
from thrice.progress import ignore_progress
from thrice.settings import machine_folder
from thrice.stopping import StopSignal

FORM = {"city": "Lisbon", "nights": 3}
HELLO = Request((Message("user", "Hello"),), 10, prefill="Well,")


def able(body):
    last = body["messages"][-1]
    if body.get("format"):
        return FORM
    if not body.get("tools"):
        text = " three," if last["role"] == "assistant" else "One, two,"
        return Scripted(text, probability=0.9, choices={"One": 0.9})
    if "4817" in last["content"]:
        return "It is 4817."
    return Scripted(
        tool_calls=[("read_note", {"name": "garage" if "tool_name" in last else "index"})]
    )


@pytest.fixture
def drive(setup):
    return lambda: setup.test_drive(None, None, ignore_progress, StopSignal())


def profile_now():
    return ServedModel(ModelServer(), None, None).info().profile


def test_what_a_drive_finds_holds_for_that_model_on_that_server(ollama, setup, drive):
    ollama.model.capabilities, ollama.responder = ("completion", "tools"), able
    guess = profile_now()
    assert not (guess.continues_prefill or guess.takes_steps or ollama.requests)
    found = drive().profile
    assert found == Profile(
        True, True, True, True, False, True, pytest.approx(200), pytest.approx(20)
    )
    assert profile_now() == setup.profile("scripted") == found
    assert ServedModel(ModelServer(), None, None).chat(HELLO, StopSignal(), print).prefilled
    ollama.version = CURRENT
    assert profile_now() == guess
    ollama.model.size += 1
    assert setup.profile("scripted") is None


@pytest.mark.parametrize(
    ("reply", "follows", "right"),
    [
        (FORM, True, True),
        ({"city": "Marta", "nights": 3}, True, False),
        ({"city": "Lisbon", "nights": "three"}, False, False),
        ("Lisbon, for three nights.", False, False),
    ],
)
def test_the_form_shows_whether_it_follows_a_schema(ollama, drive, reply, follows, right):
    ollama.responder = lambda body: reply if body.get("format") else "One, two, three"
    found = drive()
    assert (found.follows_schema, found.answers_rightly) == (follows, right)
    assert not (found.profile.continues_prefill or found.profile.gives_probabilities)


@pytest.mark.parametrize(
    ("with_tools", "calls_tools"),
    [
        (Scripted("I cannot know, but perhaps 4817."), False),
        (Scripted(error="tools are not set up", status=400), False),
        (Scripted(tool_calls=[("read_note", {"name": "index"})]), True),
    ],
)
def test_a_model_that_does_not_get_there(ollama, drive, with_tools, calls_tools):
    ollama.model.capabilities = ("completion", "tools")
    ollama.responder = lambda body: with_tools if body.get("tools") else able(body)
    profile = drive().profile
    assert (profile.calls_tools, profile.takes_steps) == (calls_tools, False)


def test_a_model_that_cannot_stop_thinking_is_found_out(ollama, drive):
    ollama.responder = lambda _: Scripted("One, two, three", thinking="Counting")
    drive()
    assert profile_now().always_thinks
    assert not profile_now().continues_prefill


def test_damaged_profiles_are_made_again(ollama, drive):
    (machine_folder() / "profiles.json").write_text("{")
    ollama.responder = able
    assert profile_now().writing_speed is None
    drive()
    assert profile_now().writing_speed


def test_a_model_is_driven_in_idle_time_but_only_after_its_first_use(ollama, server, setup):
    ollama.responder = able
    model = ServedModel(server, None, None)
    driver = IdleDriver(server, lambda: model, idle_seconds=0.01)
    threading.Event().wait(0.1)
    assert not ollama.calls
    model.chat(HELLO, StopSignal(), print)
    assert any(setup.profile("scripted") or threading.Event().wait(0.05) for _ in range(400))
    driver.close()
