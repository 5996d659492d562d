"""llama-server, LM Studio, Jan, vLLM, and any other server with OpenAI's API."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted_ollama import Scripted
from tests.scripted_openai import KINDS, MODEL, ScriptedOpenAi
from thrice.cli import main
from thrice.errors import (
    BadReply,
    InputError,
    ModelUnavailable,
    OllamaUnavailable,
    PromptTooLong,
    Stopped,
)
from thrice.models.base import Message, Request, ToolCall
from thrice.models.client import ServedModel
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import KeyNeeded
from thrice.models.setup import Setup
from thrice.progress import ignore_progress
from thrice.settings import Machine
from thrice.stopping import StopSignal

SCHEMA = {"type": "object", "properties": {"a": {"type": "integer"}}}
TOOL = {"type": "function", "function": {"name": "read", "parameters": SCHEMA}}


@pytest.fixture
def served(monkeypatch):
    """It runs on one of the usual ports, on a computer without Ollama."""
    served = ScriptedOpenAi()
    monkeypatch.setenv("THRICE_PORTS", served.url.rpartition(":")[2])
    yield served
    served.close()


@pytest.fixture
def model(served, server):
    return ServedModel(server, None, None)


def ask(model, *messages, stop=None, on_text=lambda _: None, max_tokens=50, **fields):
    request = Request(messages or (Message("user", "Hello"),), max_tokens, **fields)
    return model.chat(request, stop or StopSignal(), on_text)


@pytest.mark.parametrize(
    ("kind", "window"), list(zip(KINDS, [2048, 2048, 4096, 2048, 2048, 4096], strict=True))
)
def test_each_server_is_told_apart_and_streams(served, setup, model, kind, window):
    served.kind = kind
    setup.use_host(f"{served.url}/v1")
    state = setup.state()
    assert (state.server, state.model, state.ollama) == (kind.removesuffix(" 0.3"), MODEL, None)
    assert model.info().context_tokens == window
    served.say(Scripted("One\x85 two", thinking="Hmm"))
    pieces = []
    reply = ask(model, on_text=pieces.append, think=True)
    assert (reply.text, reply.thinking, len(pieces)) == ("One\x85 two", "Hmm", 2)
    assert reply.output_tokens == 2 and reply.output_seconds > 0
    assert served.requests[0]["presence_penalty"] == 0


def test_a_first_run_finds_it_and_text_stays_here(served, server, setup):
    assert setup.state().ready
    assert (server.endpoint().url, server.remote_host()) == (served.url, None)


def test_ollama_stays_the_default_and_the_other_is_offered(ollama, served, setup):
    assert setup.state().ollama
    assert not served.calls
    assert [(each.kind, each.url) for each in setup.local_servers()] == [("llama.cpp", served.url)]


def test_an_unknown_program_is_never_taken_unasked_and_gets_the_warning(served, setup):
    served.kind = KINDS[-1]
    assert setup.state().needs_install
    setup.use_host(served.url)
    assert ModelServer().remote_host() == "127.0.0.1"
    served.kind = "vLLM"
    setup.use_host(served.url)
    assert ModelServer().remote_host() is None


@pytest.mark.parametrize("kind", ["Jan", "llama.cpp"])
def test_a_key_goes_only_to_its_own_server(ollama, served, setup, monkeypatch, kind):
    served.kind, served.key = kind, "made-up-key"
    assert [each.needs_key for each in setup.local_servers()] == [True]
    with pytest.raises(KeyNeeded):
        setup.use_host(served.url, key="wrong")
    monkeypatch.setattr("sys.stdin", io.StringIO("made-up-key\n"))
    with pytest.raises(SystemExit, match="0"):
        main(["models", "host", served.url, "--key"])
    assert Setup(ModelServer()).state(MODEL).ready
    setup.use_host(ollama.url)
    assert setup.state().ready
    assert Machine.current().host_key is None
    assert not any("Authorization" in headers for *_, headers in ollama.calls)


def test_a_cloud_model_behind_jan_gets_no_text(served, server, setup):
    served.kind, served.cloud_models = "Jan", ["famous"]
    assert [each.name for each in setup.models()] == [MODEL]
    with pytest.raises(ModelUnavailable, match="cloud"):
        ask(ServedModel(server, "famous", None))
    assert not served.requests


def test_lm_studio_loads_the_model_with_the_window_that_is_counted_on(served, model):
    served.kind, served.window = "LM Studio", 0
    assert (model.is_loaded(), model.info().context_tokens) == (False, 8192)
    served.say("Hi", "Hi")
    ask(model), ask(model)
    assert (model.is_loaded(), served.window) == (True, 8192)
    assert sum(path.endswith("/load") for path, *_ in served.calls) == 1


@pytest.mark.parametrize(
    ("kind", "can", "sent"),
    [
        ("llama.cpp", "enable_thinking", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("llama.cpp", "reasoning_effort", {"chat_template_kwargs": {"reasoning_effort": "low"}}),
        ("LM Studio", "off on", {"reasoning_effort": "none", "max_tokens": 50}),
        ("LM Studio", "low high", {"reasoning_effort": "low"}),
    ],
)
def test_thinking_is_turned_down_in_each_servers_way(served, model, kind, can, sent):
    served.kind, served.template, served.reasoning = kind, can, can.split()
    served.say("Hi")
    ask(model)
    assert model.info().can_think
    assert sent.items() <= served.requests[0].items()
    assert (served.requests[0]["max_tokens"] > 1000) == ("low" in json.dumps(sent))


def test_schemas_prefill_and_probabilities(served, model):
    served.say({"a": 1}, Scripted(" yes", choices={" yes": 0.75, " no": 0.25}))
    assert ask(model, schema=SCHEMA).text == '{"a": 1}'
    assert served.requests[0]["response_format"]["json_schema"]["schema"] == SCHEMA
    reply = ask(model, prefill="Answer:", stop_at=("\n",), probabilities=True)
    assert (reply.text, served.requests[1]["stop"]) == ("Answer: yes", ["\n"])
    assert dict(reply.first_choices) == pytest.approx({" yes": 0.75, " no": 0.25})


def test_tool_calls_are_pieced_together_and_answered_by_id(served, model):
    served.say(Scripted(tool_calls=[("read", {"a": 1}), ("read", {"a": 2})]), "Done")
    calls = ask(model, tools=(TOOL,), probabilities=True).tool_calls
    assert calls == (ToolCall("read", {"a": 1}), ToolCall("read", {"a": 2}))
    assert "logprobs" not in served.requests[0]
    turn = [Message("assistant", "", calls, thinking="Hmm"), *[Message("tool", "Contents")] * 2]
    ask(model, Message("user", "Go"), *turn, *turn, tools=(TOOL,))
    sent = served.requests[1]["messages"]
    asked = [call["id"] for message in sent for call in message.get("tool_calls", [])]
    assert asked == [message["tool_call_id"] for message in sent if message["role"] == "tool"]
    assert (len(set(asked)), sent[1]["reasoning_content"]) == (4, "Hmm")


def test_a_prompt_is_never_cut_in_silence(served, model):
    with pytest.raises(PromptTooLong):
        ask(model, Message("user", "word " * 3000))
    assert not served.requests
    served.responder = lambda _: "Fine"
    ask(model, Message("user", "word " * 1000), max_tokens=5000)
    assert served.requests[0]["max_tokens"] <= 2048 - 1000
    for served.prompt_tokens in (500, 3000):
        with pytest.raises(PromptTooLong):
            ask(model, Message("user", "word " * 1000))


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (Scripted(error="This model's maximum context length is 9", status=400), PromptTooLong),
        (Scripted(error="n_keep is greater than the context length", status=400), PromptTooLong),
        (Scripted("Half", error="Context size has been exceeded"), PromptTooLong),
        (Scripted("Half", ending="die"), OllamaUnavailable),
        (Scripted("Half", ending="no_done"), BadReply),
        (Scripted(tool_calls=[("read", "a.txt")]), BadReply),
        (Scripted(error="not found", status=404), ModelUnavailable),
    ],
)
def test_a_failure_is_of_its_own_kind(served, model, reply, error):
    served.say(reply)
    with pytest.raises(error):
        ask(model)


def test_stop_drops_the_connection(served, model):
    served.say(Scripted("Some", ending="hang"))
    stop = StopSignal()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(ask, model, stop=stop)
        assert served.hanging.wait(20)
        stop.set()
        assert isinstance(call.exception(20), Stopped)
    assert served.disconnected.wait(20)


def test_the_commands_work_with_it(served, capsys, monkeypatch):
    def command(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main(list(arguments))
        return capsys.readouterr().out

    monkeypatch.setenv("THRICE_EMBEDDER", "none")
    served.responder = lambda _: "One, two"
    assert served.url in command("models", "host")
    assert json.loads(command("setup", "--yes", "--json"))["model"] == MODEL
    assert Setup(ModelServer()).profile(MODEL).writing_speed
    assert MODEL in command("models", "list")
    assert MODEL in command("models", "test")
    report = json.loads(command("doctor", "--json"))
    assert (report["server"], report["context_tokens"]) == ("llama.cpp", 2048)


def test_its_models_are_managed_in_its_own_program(served, setup):
    for manage in (
        lambda: setup.pull("tiny", ignore_progress, StopSignal()),
        lambda: setup.install_fallback(ignore_progress, StopSignal()),
        lambda: setup.remove(MODEL),
    ):
        with pytest.raises(InputError, match=r"llama\.cpp"):
            manage()
    assert (setup.choose(MODEL), Machine.current().model) == (MODEL, None)
