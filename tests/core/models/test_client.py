import asyncio
import json
import math
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted_ollama import CURRENT, OLD, Scripted, ScriptedModel, ScriptedOllama
from thrice.errors import BadReply, ModelUnavailable, OllamaUnavailable, PromptTooLong, Stopped
from thrice.models.base import Message, Request, ToolCall
from thrice.models.client import ServedModel
from thrice.models.setup import Setup
from thrice.settings import Machine
from thrice.stopping import StopSignal

SCHEMA = {"type": "object", "properties": {"z": {"type": "string"}, "a": {"type": "integer"}}}
TOOL = {"type": "function", "function": {"name": "read", "parameters": {"anyOf": [SCHEMA]}}}


@pytest.fixture
def model(ollama, server):
    return ServedModel(server, None, 4096)


def ask(model, text="Hello", stop=None, on_text=lambda _: None, **fields):
    request = Request((Message("user", text),), max_tokens=50, **fields)
    return model.chat(request, stop or StopSignal(), on_text)


def wait_until(condition):
    for _ in range(2000):
        if condition():
            return
        threading.Event().wait(0.005)
    raise AssertionError("It never happened.")


@pytest.mark.parametrize("version", [OLD, CURRENT])
def test_streams_with_fixed_options(ollama, model, version):
    ollama.version = version
    ollama.say("One two three")
    pieces = []
    reply = ask(model, on_text=pieces.append, stop_at=("END",))
    assert pieces == ["One ", "two ", "three"]
    assert (reply.text, reply.output_tokens, reply.output_seconds) == ("One two three", 4, 0.2)
    body = ollama.requests[0]
    assert body["model"] == "scripted:local"
    assert (body["truncate"], body["shift"], body["think"]) == (False, False, False)
    assert body["options"] == {
        "num_ctx": 4096,
        "num_predict": 50,
        "temperature": 0,
        "seed": 0,
        "repeat_penalty": 1.0,
        "top_p": 0.95,
        "top_k": 40,
        "min_p": 0,
        "presence_penalty": 0,
        "frequency_penalty": 0,
    }


def test_any_character_survives_the_stream(ollama, model):
    ollama.say("a\x85b\u2028c\r\n港口")
    assert ask(model, "name\udcff").text == "a\x85b\u2028c\r\n港口"


def test_the_window_is_what_the_model_was_trained_on_at_most(ollama, model):
    ollama.model.trained_context = 2048
    assert model.info().context_tokens == 2048


@pytest.mark.parametrize("version", [OLD, CURRENT])
def test_an_overflow_is_refused(ollama, model, version):
    ollama.version = version
    with pytest.raises(PromptTooLong):
        ask(model, "word " * 5000)


@pytest.mark.parametrize(
    ("reply", "error", "says"),
    [
        (Scripted("Half a", ending="die"), OllamaUnavailable, "broke"),
        (Scripted(ending="die"), OllamaUnavailable, "broke"),
        (Scripted("a a a", ending="no_done"), BadReply, "broke off"),
        (Scripted("Half", error="runner crashed"), OllamaUnavailable, "runner crashed"),
        (Scripted(error="model requires more system memory (9 GiB)"), ModelUnavailable, "large"),
        (Scripted(error="model requires 9 GiB but only 4 GiB are left"), ModelUnavailable, "large"),
        (Scripted(error="error parsing tool call: raw='{'"), BadReply, "malformed"),
        (Scripted(tool_calls=[("read", "a.txt")]), BadReply, "tool call"),
    ],
)
def test_a_failure_has_a_cause_and_a_remedy_and_spares_the_next_call(
    ollama, model, reply, error, says
):
    ollama.say(reply, "Fine")
    with pytest.raises(error, match=says) as raised:
        ask(model)
    assert raised.value.remedy
    assert ask(model).text == "Fine"


def test_a_schema_keeps_its_order_and_loses_only_bounds_too_large_to_compile(ollama, model):
    properties = {"z": {"maxLength": 5000}, "maxItems": {"maxLength": 20}}
    ollama.say({"z": ""})
    ask(model, schema={"properties": properties})
    sent = ollama.requests[0]["format"]["properties"]
    assert list(sent.items()) == [("z", {}), ("maxItems", {"maxLength": 20})]


def test_an_ignored_schema_is_a_bad_reply_and_a_cut_off_one_says_so(ollama, model):
    ollama.say("Sure!", Scripted('{"z": "a', ending="length"))
    with pytest.raises(BadReply):
        ask(model, schema=SCHEMA)
    assert ask(model, schema=SCHEMA).cut_off


def test_tools_go_whole_and_calls_come_from_every_chunk(ollama, model):
    ollama.model.capabilities = ("completion", "tools", "thinking")
    ollama.say(Scripted(thinking="Hmm", tool_calls=[("read", {"z": "a"}), ("read", {"z": "b"})]))
    reply = ask(model, tools=(TOOL,), think=True)
    assert reply.tool_calls == (ToolCall("read", {"z": "a"}), ToolCall("read", {"z": "b"}))
    assert (reply.thinking, reply.text) == ("Hmm", "")
    assert ollama.requests[0]["tools"] == [TOOL]


@pytest.mark.parametrize(
    ("family", "capabilities", "think", "sent"),
    [
        ("llama", (), True, False),
        ("qwen3", ("thinking",), True, True),
        ("qwen3", ("thinking",), False, False),
        ("gptoss", ("thinking",), False, "low"),
    ],
)
def test_thinking_is_always_stated(ollama, model, family, capabilities, think, sent):
    ollama.model.family, ollama.model.capabilities = family, ("completion", *capabilities)
    ollama.say("Hi")
    ask(model, think=think)
    assert ollama.requests[0]["think"] == sent


@pytest.mark.parametrize(("version", "thinks"), [(OLD, True), (CURRENT, False)])
def test_a_model_thinks_where_its_schema_would_be_dropped(ollama, model, version, thinks):
    ollama.version = version
    ollama.model.capabilities, ollama.model.parser = ("completion", "thinking"), "qwen3.5"
    ollama.say({"a": 1})
    assert ask(model, schema=SCHEMA).text == '{"a": 1}'
    assert (ollama.requests[0]["think"], ollama.requests[0]["format"]) == (thinks, SCHEMA)


@pytest.mark.parametrize(("family", "think"), [("qwen3", True), ("gptoss", False)])
def test_thinking_gets_room_and_no_stop_words(ollama, model, family, think):
    ollama.prefill = True
    ollama.model.family, ollama.model.capabilities = family, ("completion", "thinking")
    ollama.say("Hi")
    assert not ask(model, think=think, prefill="H", stop_at=("x",)).prefilled
    assert ollama.requests[0]["options"]["num_predict"] > 1000
    assert "stop" not in ollama.requests[0]["options"]


def test_a_model_that_thinks_unasked_gets_room_from_then_on(ollama, model):
    ollama.say(Scripted(thinking="Hmm", ending="length"), Scripted("Yes", thinking="Hmm"), "No")
    assert [ask(model).text, ask(model).text] == ["Yes", "No"]
    assert [body["options"]["num_predict"] > 1000 for body in ollama.requests] == [0, 1, 1]
    assert model.info().profile.always_thinks


@pytest.mark.parametrize(
    ("said", "thinking", "text"),
    [
        ("\n<think> Is it 4? </think>\n\nIt is 4", "Is it 4?", "It is 4"),
        ("<think>Still going", "Still going", ""),
        ("  <th> is a cell", "", "  <th> is a cell"),
        ("Write <think> first", "", "Write <think> first"),
        ("<", "", "<"),
    ],
)
def test_thinking_that_was_left_in_the_text_is_taken_out(ollama, model, said, thinking, text):
    ollama.say(said)
    pieces = []
    reply = ask(model, on_text=pieces.append)
    assert (reply.thinking, reply.text, "".join(pieces)) == (thinking, text, text)


def test_thinking_goes_back_with_its_tool_turn(ollama, model):
    ollama.say("Done")
    turn = Message("assistant", "", (ToolCall("read", {}),), thinking="Hmm")
    model.chat(Request((Message("user", "Go"), turn), 10), StopSignal(), lambda _: None)
    assert ollama.requests[0]["messages"][1]["thinking"] == "Hmm"


def test_a_model_that_no_grammar_holds_is_shown_the_schema(ollama, model):
    ollama.model.format = "safetensors"
    ollama.say('Sure:\n```json\n{"a": 1}\n```')
    assert ask(model, schema=SCHEMA).text == '{"a": 1}'
    assert json.dumps(SCHEMA) in ollama.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize(("text", "limit"), [("", "LOADING_SECONDS"), ("Some", "PAUSE_SECONDS")])
def test_a_hung_server_is_an_outage(ollama, model, monkeypatch, text, limit):
    monkeypatch.setattr(f"thrice.models.serving.chat.{limit}", 0.05)
    ollama.say(Scripted(text, ending="hang"))
    with pytest.raises(OllamaUnavailable, match="silent"):
        ask(model)
    assert ollama.disconnected.wait(20)


def test_probabilities_are_given_when_asked_for(ollama, model):
    ollama.say(*[Scripted("Yes indeed", choices={"Yes": 0.75, "No": 0.25}, probability=0.5)] * 2)
    reply = ask(model, probabilities=True)
    assert dict(reply.first_choices) == pytest.approx({"Yes": 0.75, "No": 0.25})
    assert reply.log_probability == pytest.approx(math.log(0.5))
    assert ask(model).log_probability is None


def test_a_busy_server_is_tried_once_more(ollama, model, monkeypatch):
    monkeypatch.setattr("thrice.models.client.BUSY_SECONDS", 0)
    busy = Scripted(error="server busy", status=503)
    ollama.say(busy, "Fine", busy, busy)
    assert ask(model).text == "Fine"
    with pytest.raises(OllamaUnavailable, match="busy"):
        ask(model)


def test_prefill_is_a_last_message_of_the_models_own(ollama, model):
    ollama.prefill, ollama.model.capabilities = True, ("completion", "thinking")
    ollama.say("print(1)")
    pieces = []
    reply = ask(model, prefill="```python\n", stop_at=("```",), on_text=pieces.append)
    assert reply.prefilled
    assert reply.text == "".join(pieces) == "```python\nprint(1)"
    (body,) = ollama.requests
    assert body["messages"][-1] == {"role": "assistant", "content": "```python\n"}
    assert body["options"]["stop"] == ["```", "<|im_end|>"]


@pytest.mark.parametrize("obstacle", ["server", "parser"])
def test_prefill_and_its_stop_words_are_left_out_where_it_is_not_safe(ollama, model, obstacle):
    ollama.prefill = obstacle != "server"
    ollama.model.parser = "own" if obstacle == "parser" else ""
    ollama.model.capabilities = ("completion", obstacle)
    ollama.say("Plain")
    reply = ask(model, prefill="Start", stop_at=("```",))
    assert "stop" not in ollama.requests[0]["options"]
    assert (reply.text, reply.prefilled, len(ollama.requests)) == ("Plain", False, 1)


@pytest.mark.parametrize("text", ["", "Some words"])
@pytest.mark.parametrize("by_closing", [False, True])
def test_stop_drops_the_connection(ollama, model, text, by_closing):
    ollama.say(Scripted(text, ending="hang"))
    stop = StopSignal()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(ask, model, stop=stop)
        assert ollama.hanging.wait(20)
        model.close() if by_closing else stop.set()
        assert isinstance(call.exception(20), Stopped)
    assert ollama.disconnected.wait(20)


def test_the_users_calls_go_first_and_a_waiting_call_can_be_stopped(ollama, server, model):
    ollama.say(Scripted(ending="hang"), "", "", "")
    stop = StopSignal()
    waiting = [{"background": True}, {"stop": stop}, {}, {}]
    with ThreadPoolExecutor(5) as pool:
        pool.submit(ask, model, "running")
        assert ollama.hanging.wait(20)
        calls = []
        for number, fields in enumerate(waiting):
            calls.append(pool.submit(ask, model, str(number), **fields))
            wait_until(lambda: server.queue.waiting == len(calls))
        stop.set()
        assert isinstance(calls[1].exception(20), Stopped)
        ollama.release.set()
    order = [body["messages"][0]["content"] for body in ollama.requests]
    assert order == ["running", "2", "3", "0"]


@pytest.mark.parametrize("name", ["big:cloud", "big:120b-cloud", "innocent"])
def test_no_text_goes_to_a_cloud_model(ollama, server, name):
    ollama.models["innocent:latest"] = ScriptedModel(remote_host="https://cloud.invalid")
    with pytest.raises(ModelUnavailable, match="cloud"):
        ask(ServedModel(server, name, 4096))
    assert not ollama.requests


def test_no_proxy_and_no_api_key(ollama, server, model, monkeypatch):
    proxy = ScriptedOllama()
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    monkeypatch.setenv("OLLAMA_API_KEY", "secret")
    ollama.say("Hi")
    assert ask(model).text == "Hi"
    Setup(server).remove("scripted")
    proxy.close()
    assert not proxy.calls
    assert not any("Authorization" in headers for *_, headers in ollama.calls)


def test_an_environment_that_crashes_the_import_of_ollama(ollama):
    odd = {"ALL_PROXY": ollama.url.replace("http", "socks"), "SSL_CERT_FILE": "missing.pem"}
    code = (
        "import os; from thrice.models.serving.model_server import ModelServer;"
        "print(ModelServer().with_ollama(lambda client: client.delete('scripted')).status,"
        " os.environ['SSL_CERT_FILE'])"
    )
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | odd, capture_output=True)
    assert done.stdout.split() == [b"success", b"missing.pem"], done.stderr


def test_works_inside_an_event_loop(ollama, model):
    async def in_a_notebook():
        return ask(model).text

    ollama.say("Hi")
    assert asyncio.run(in_a_notebook()) == "Hi"


def test_which_model_is_used(ollama, server, monkeypatch):
    ollama.models["tiny:latest"] = ScriptedModel(size=10**8)
    ollama.models["vast:latest"] = ScriptedModel(size=10**13)
    ollama.models["vectors:latest"] = ScriptedModel(("embedding",), size=12 * 10**8)
    monkeypatch.delenv("THRICE_MODEL")
    model = ServedModel(server, None, 1024)
    assert not ollama.calls
    assert model.info().name == model.name == "scripted"
    Machine.update(model="tiny")
    assert model.info().name == "tiny"
    monkeypatch.setenv("THRICE_MODEL", "Vast:latest")
    assert model.info().name == "vast"
    for name, says in [("absent", "thrice models pull absent"), ("vectors", "cannot write")]:
        with pytest.raises(ModelUnavailable, match=says):
            ServedModel(server, name, 1024).info()


@pytest.mark.parametrize(
    ("share", "label"), [(0, "CPU"), (1, "GPU"), (0.4, "split, 40% on the GPU")]
)
def test_placement_is_known_once_loaded(ollama, server, model, share, label):
    ollama.gpu_share = share
    assert model.placement() is None
    assert not model.is_loaded()
    ollama.say("Hi")
    ask(model)
    assert (model.placement().label, model.placement().context_tokens) == (label, 4096)
    assert model.is_loaded()
    assert not ServedModel(server, None, 2048).is_loaded()
