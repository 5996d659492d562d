"""The mechanics of the client against a real server. Nothing here depends on the model's wit."""

import json
import threading

import pytest

from thrice.errors import ModelUnavailable, PromptTooLong, Stopped
from thrice.models.base import Message, Request
from thrice.models.client import ServedModel
from thrice.models.setup import Setup
from thrice.progress import ignore_progress
from thrice.stopping import StopSignal

STORY = "Tell a long story about a lighthouse."


def ask(model, text, max_tokens=12, stop=None, on_text=lambda _: None, **fields):
    request = Request((Message("user", text),), max_tokens, **fields)
    return model.chat(request, stop or StopSignal(), on_text)


def test_a_reply_streams_and_is_cut_off_at_its_limit(model):
    pieces = []
    reply = ask(model, STORY, on_text=pieces.append)
    assert len(pieces) > 1
    assert "".join(pieces) == reply.text
    assert (reply.cut_off, reply.output_tokens) == (True, 12)
    assert reply.prompt_tokens > 0
    assert model.is_loaded()


def test_a_schema_is_enforced(model):
    properties = {"colour": {"enum": ["ochre", "teal"]}, "sure": {"type": "boolean"}}
    properties["why"] = {"type": "string", "maxLength": 10}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    answer = json.loads(ask(model, STORY, 80, schema=schema).text)
    assert list(answer) == ["colour", "sure", "why"]
    assert answer["colour"] in ("ochre", "teal")


def test_the_model_goes_on_from_a_prefill(model):
    plain = ask(model, STORY)
    start = " ".join(plain.text.split(" ")[:3])
    continued = ask(model, STORY, prefill=start)
    assert continued.prefilled
    assert continued.text.startswith(start)
    assert continued.text.count(start) == 1
    # Closing the turn and opening another would cost several tokens more than the text itself.
    assert 0 < continued.prompt_tokens - plain.prompt_tokens <= 6


def test_a_stop_sequence_ends_the_reply(model):
    reply = ask(model, STORY, prefill="Once", stop_at=(" ",))
    assert " " not in reply.text
    assert not reply.cut_off


@pytest.mark.parametrize("prefill", ["", "Well"])
def test_an_overflow_is_refused_and_not_truncated(model, prefill):
    with pytest.raises(PromptTooLong):
        ask(model, "word " * 5000, prefill=prefill)


def test_the_server_itself_refuses_what_the_estimate_lets_through(model):
    with pytest.raises(PromptTooLong):
        ask(model, "qzxjvk " * 1000)


def test_the_window_is_the_servers_real_one(server, model):
    assert model.info().context_tokens == (4096 if server.endpoint().kind == "Ollama" else 2048)


def test_probabilities_are_those_of_the_first_token(model):
    reply = ask(model, "Count to five.", 2, prefill="One, two,", probabilities=True)
    (best, chance), *others = reply.first_choices
    assert reply.text.startswith(f"One, two,{best}")
    assert others and 0 < chance <= 1 and reply.log_probability < 0


def test_a_test_drive_finds_what_works(server):
    profile = Setup(server).test_drive(None, 4096, ignore_progress, StopSignal()).profile
    assert profile.follows_schema and profile.gives_probabilities and profile.continues_prefill
    assert not profile.always_thinks
    assert profile.reading_speed > 0 and profile.writing_speed > 0


def test_stop_while_it_writes(model):
    stop = StopSignal()
    with pytest.raises(Stopped):
        ask(model, STORY, 1000, stop, lambda _: stop.set())
    assert ask(model, STORY).text


def test_a_missing_model_is_named(server):
    with pytest.raises(ModelUnavailable, match="absent"):
        ask(ServedModel(server, "absent", 4096), STORY)


def test_stop_before_the_first_token(live, monkeypatch):
    model = ServedModel(live.server, None, 4096)
    stop, pieces = StopSignal(), []
    stream = live.server.stream

    def stop_soon_after_sending(method, path, *rest, **request):
        if path == "/api/chat":
            threading.Timer(0.05, stop.set).start()
        stream(method, path, *rest, **request)

    # Another window makes the server load the model again, which leaves time for the stop.
    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(live.server, "stream", stop_soon_after_sending)
        ask(ServedModel(live.server, model.name, 2048), STORY * 20, 12, stop, pieces.append)
    assert not pieces
    assert ask(model, STORY).text


def test_the_server_that_we_start_is_private_and_the_import_is_quantized(live):
    setup = Setup(live.server)
    assert live.server.is_ours
    assert live.server.is_local()
    assert setup.cloud_is_off()
    assert {(m.quantization, m.has_chat_template) for m in setup.models()} == {("Q4_K_M", True)}


def test_speed_and_placement_are_measured(live):
    speed = Setup(live.server).measure(None, 4096, StopSignal())
    assert speed.tokens_per_second > 0
    assert speed.placement.context_tokens == 4096
