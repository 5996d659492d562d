"""A stand-in for Ollama on loopback, which says what a test tells it to.

    ollama.say("Hello", {"action": "answer"}, Scripted("Hel", ending="die"))
    ollama.responder = lambda body: "asked when the queue is empty"

A dict is sent as JSON. `ollama.requests` holds the body of each call that asked for a reply.
"""

import hashlib
import json
import math
import re
import select
import socket
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Literal

import pytest

OLD, CURRENT = "0.24.0", "0.33.0"
MODEL = "scripted"
LAYER_BYTES = 5_000_000_000  # more than a 32-bit signal holds


@dataclass
class Scripted:
    """One reply. `hang` waits, after any text, until the client leaves or `release` is set."""

    text: str = ""
    thinking: str = ""
    tool_calls: list[tuple[str, dict]] = field(default_factory=list)
    ending: Literal["stop", "length", "no_done", "die", "hang"] = "stop"
    error: str = ""  # an HTTP error with `status`, or an error line if it follows text
    status: int = 500
    choices: dict[str, float] = field(default_factory=dict)  # of the first token, if asked for
    probability: float | None = None  # of each token, if asked for


@dataclass
class ScriptedModel:
    capabilities: tuple[str, ...] = ("completion",)
    parameters: int = 1_700_000_000
    size: int = 1_100_000_000
    trained_context: int = 4096
    family: str = "llama"
    parser: str = ""
    template: str = "{{ range .Messages }}{{ .Content }}{{ end }}"
    remote_host: str = ""
    format: str = "gguf"
    quantization: str = "Q4_K_M"
    tensors: tuple[dict, ...] = ()
    weights: str = "blob"  # the path of its file


class ScriptedOllama:
    def __init__(self, port=0, handler=None):
        self.version = OLD
        self.models = {f"{MODEL}:latest": ScriptedModel()}
        self.responder = None
        self.requests = []  # a prefill is a last message of the assistant's
        self.calls = []  # (path, body, headers) of everything
        self.prefill = False  # whether its models' templates go on from a prefill
        self.gpu_share = 0.0
        self.loaded = {}  # name: context
        self.library = {}  # what can be pulled; None when out of reach
        self.pull_ending = "stop"  # or "hang", "die" or "no_done", half way
        self.pulled = {}  # name: bytes so far
        self.blobs = {}
        self.import_template = ScriptedModel.template
        self.import_error = ""
        self.import_weights = ScriptedModel.weights
        self.hanging = threading.Event()
        self.disconnected = threading.Event()
        self.release = threading.Event()
        self.replies = deque()
        self._http = ThreadingHTTPServer(("127.0.0.1", port), handler or Handler)
        self._http.ollama = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def model(self):
        """The default model, for a test to change."""
        return self.models[f"{MODEL}:latest"]

    def say(self, *replies):
        self.replies.extend(replies)

    def next_reply(self, body):
        self.requests.append(body)
        if self.replies:
            reply = self.replies.popleft()
        elif self.responder:
            reply = self.responder(body)
        else:
            reply = Scripted(error="the test scripted no further reply")
        if isinstance(reply, Scripted):
            return reply
        return Scripted(reply if isinstance(reply, str) else json.dumps(reply))

    def close(self):
        self.release.set()
        self._http.shutdown()
        self._http.server_close()


def _tagged(name):
    name = name.removesuffix(":local")
    return name if ":" in name.rpartition("/")[2] else f"{name}:latest"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def respond(self):
        self.ollama, self.streaming, self.close_connection = self.server.ollama, False, True
        self.content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        route = self.path.split("/")[2]
        self.body = json.loads(self.content) if self.content and route != "blobs" else {}
        self.ollama.calls.append((self.path, self.body, self.headers))
        self.name = _tagged(self.body.get("model", ""))
        self.model = self.ollama.models.get(self.name)
        with suppress(ConnectionError):
            if route in ("chat", "show", "embed", "delete") and not self.model:
                self.send({"error": f"model '{self.name}' not found"}, 404)
            elif answer := getattr(self, f"api_{route}", None):
                answer()
            else:
                self.send({"error": "page not found"}, 404)
            if self.streaming:
                self.wfile.write(b"0\r\n\r\n")

    do_GET = do_POST = do_HEAD = do_DELETE = respond

    def send(self, value=None, status=200):
        content = b"" if value is None else json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(content)

    def line(self, **value):
        self.chunk(json.dumps(value, ensure_ascii=False).encode() + b"\n")

    def chunk(self, content):
        if not self.streaming:
            self.streaming = True
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.send_header("Connection", "close")
            self.end_headers()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(content), content))

    def goes_on(self, ending):
        if ending == "hang":
            self.ollama.hanging.set()
            while not self.ollama.release.is_set():
                if select.select([self.connection], [], [], 0.01)[0]:
                    self.ollama.disconnected.set()
                    raise ConnectionError
        if ending == "die":
            raise ConnectionError
        return ending != "no_done"

    def api_version(self):
        self.send({"version": self.ollama.version})

    def api_status(self):
        self.send({"cloud": {"disabled": True, "source": "env"}})

    def api_tags(self):
        self.send({"models": [_listed(*item) for item in self.ollama.models.items()]})

    def api_ps(self):
        running = []
        for name, context in self.ollama.loaded.items():
            entry = _listed(name, self.ollama.models[name])
            vram = int(entry["size"] * self.ollama.gpu_share)
            running.append(entry | {"size_vram": vram, "context_length": context})
        self.send({"models": running})

    def api_show(self):
        model = self.model
        shape = {"context_length": model.trained_context, "block_count": 24}
        shape |= {"embedding_length": 2048, "attention.head_count": 32}
        self.send(
            {
                "capabilities": model.capabilities,
                "tensors": model.tensors,
                "template": model.template + "{{ if not $last }}{{ end }}" * self.ollama.prefill,
                "modelfile": f"FROM {model.weights}\n"
                + (f"PARSER {model.parser}\n" if model.parser else ""),
                "parameters": 'stop                           "<|im_end|>"',
                "details": _listed(self.name, model)["details"],
                "model_info": {
                    "general.architecture": model.family,
                    "tokenizer.ggml.pre": "default",
                    "general.parameter_count": model.parameters,
                    **{f"{model.family}.{key}": value for key, value in shape.items()},
                },
            }
        )

    def api_chat(self):
        body, capabilities = self.body, self.model.capabilities
        if body.get("tools") and "tools" not in capabilities:
            self.send({"error": f"{self.name} does not support tools"}, 400)
        elif body.get("think") and "thinking" not in capabilities:
            self.send({"error": f"{self.name} does not support thinking"}, 400)
        else:
            self.reply(body, lambda text="", **more: {"message": {"content": text, **more}})

    def reply(self, body, chunk):
        context = min(body.get("options", {}).get("num_ctx", 4096), self.model.trained_context)
        self.ollama.loaded[self.name] = context
        prompt_tokens = sum(len(turn["content"]) for turn in body["messages"]) // 4 + 1
        if prompt_tokens > context and body.get("truncate") is False:
            old = "the input length exceeds the context length"
            new = f"request ({prompt_tokens} tokens) exceeds the available context size"
            self.send({"error": old if self.ollama.version == OLD else new}, 400)
            return
        reply = self.ollama.next_reply(body)
        if reply.error and not reply.text:
            self.send({"error": reply.error}, reply.status)
            return
        if reply.thinking:
            self.line(**chunk(thinking=reply.thinking), done=False)
        for name, arguments in reply.tool_calls:
            call = {"function": {"name": name, "arguments": arguments}}
            self.line(**chunk(tool_calls=[call]), done=False)
        pieces = re.findall(r"\S+\s*|\s+", reply.text)
        for piece in pieces:
            self.line(**chunk(piece), **probabilities(body, reply, piece), done=False)
        if reply.error:
            self.line(error=reply.error)
        elif self.goes_on(reply.ending):
            self.line(
                **chunk(),
                done=True,
                done_reason="length" if reply.ending == "length" else "stop",
                prompt_eval_count=prompt_tokens,
                prompt_eval_duration=prompt_tokens * 5_000_000,
                eval_count=len(pieces) + 1,
                eval_duration=(len(pieces) + 1) * 50_000_000,
            )
        else:
            self.line(**chunk(), done=False)

    def api_embed(self):
        """Texts that share words get similar vectors."""
        vectors = []
        for text in self.body["input"]:
            vector = [0.01] * 64
            for word in re.findall(r"\w+", text.lower()):
                vector[hashlib.sha256(word.encode()).digest()[0] % 64] += 1
            length = sum(value**2 for value in vector) ** 0.5
            vectors.append([value / length for value in vector])
        self.send({"embeddings": vectors})

    def api_pull(self):
        self.line(status="pulling manifest")
        if self.ollama.library is None:
            self.line(error="pull model manifest: dial tcp: lookup library: no such host")
            return
        offered = {_tagged(name): model for name, model in self.ollama.library.items()}
        if self.name not in offered:
            self.line(error="pull model manifest: file does not exist")
            return
        layer = {"status": "pulling aa", "digest": "sha256:aa", "total": LAYER_BYTES}
        done = self.ollama.pulled.get(self.name)
        self.line(**layer, **({"completed": done} if done else {}))
        self.ollama.pulled[self.name] = LAYER_BYTES // 2
        self.line(**layer, completed=LAYER_BYTES // 2)
        if self.goes_on(self.ollama.pull_ending):
            self.line(**layer, completed=LAYER_BYTES)
            self.line(status="pulling bb", digest="sha256:bb", total=100, completed=100)
            self.line(status="verifying sha256 digest")
            self.ollama.models[self.name] = offered[self.name]
            self.line(status="success")

    def api_blobs(self):
        digest = self.path.rpartition("/")[2]
        if self.command == "HEAD":
            self.send(status=200 if digest in self.ollama.blobs else 404)
        elif digest == f"sha256:{hashlib.sha256(self.content).hexdigest()}":
            self.ollama.blobs[digest] = self.content
            self.send(status=201)
        else:
            self.send({"error": "digest mismatch"}, 400)

    def api_create(self):
        self.line(status="converting model")
        contents = [self.ollama.blobs[digest] for digest in self.body.get("files", {}).values()]
        if self.ollama.import_error:
            self.line(error=self.ollama.import_error)
        elif b"" in contents:
            self.line(error="EOF")
        else:
            is_quantized = any(b"quantized" in blob for blob in contents)
            model = self.ollama.models.get(_tagged(self.body.get("from", ""))) or ScriptedModel(
                template=self.ollama.import_template,
                quantization="Q8_0" if is_quantized else "F16",
                weights=self.ollama.import_weights,
            )
            self.ollama.models[self.name] = replace(
                model,
                template=self.body.get("template", model.template),
                quantization=self.body.get("quantize", model.quantization).upper(),
            )
            self.line(status="success")

    def api_copy(self):
        self.ollama.models[self.body["destination"]] = self.ollama.models[self.body["source"]]
        self.send()

    def api_delete(self):
        del self.ollama.models[self.name]
        self.ollama.loaded.pop(self.name, None)
        self.send()


def probabilities(body, reply, piece):
    if not body.get("logprobs") or not (reply.choices or reply.probability):
        return {}
    choices = [{"token": token, "logprob": math.log(p)} for token, p in reply.choices.items()]
    chosen = math.log(reply.probability or max(reply.choices.values()))
    return {"logprobs": [{"token": piece, "logprob": chosen, "top_logprobs": choices}]}


def _listed(name, model):
    details = {"family": model.family, "format": model.format}
    details["quantization_level"] = model.quantization
    details["parameter_size"] = f"{model.parameters / 1e9:.1f}B"
    digest = hashlib.sha256(f"{name}{model}".encode()).hexdigest()
    entry = {"name": name, "model": name, "size": model.size, "digest": digest, "details": details}
    return entry | ({"remote_host": model.remote_host} if model.remote_host else {})


@pytest.fixture(autouse=True)
def no_ollama(home, monkeypatch):
    """Unless a test asks for one, no server answers and none is installed."""
    monkeypatch.setattr("thrice.models.serving.program.usual_places", list)
    monkeypatch.setattr("thrice.models.serving.model_server.app_log", lambda: home / "server.log")
    monkeypatch.setenv("THRICE_PORTS", "")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{unanswered.getsockname()[1]}")
        yield


@pytest.fixture
def ollama(no_ollama, monkeypatch):
    server = ScriptedOllama()
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    monkeypatch.setenv("THRICE_MODEL", MODEL)
    yield server
    server.close()
