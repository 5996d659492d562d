"""A stand-in for the servers that speak OpenAI's API. It is scripted as `ScriptedOllama` is."""

import json
import re
from contextlib import suppress

from tests.scripted_ollama import Handler, ScriptedOllama, probabilities

_OWNERS = {"llama.cpp": "llamacpp", "vLLM": "vllm", "Jan": "llama.cpp"}
KINDS = [*_OWNERS, "LM Studio", "LM Studio 0.3", "OpenAI-compatible server"]
MODEL = "served"


class ScriptedOpenAi(ScriptedOllama):
    def __init__(self, kind="llama.cpp"):
        super().__init__(handler=_Handler)
        self.kind = kind
        self.key = None
        self.window = 2048  # 0 in LM Studio: not loaded
        self.template = "{{ messages }}"
        self.reasoning = []  # what LM Studio allows
        self.cloud_models = []
        self.prompt_tokens = None  # what it claims to have read, if not the truth


class _Handler(Handler):
    def respond(self):
        served = self.ollama = self.server.ollama
        self.streaming, self.close_connection = False, True
        self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        path = self.path.partition("?")[0]
        served.calls.append((path, self.body, self.headers))
        routes = {"/v1/models": self.models, "/v1/chat/completions": self.complete}
        routes |= {
            "llama.cpp": {"/props": self.properties},
            "LM Studio": {"/api/v1/models": self.own_models, "/api/v1/models/load": self.load},
            "LM Studio 0.3": {"/api/v0/models": self.old_models},
        }.get(served.kind, {})
        with suppress(ConnectionError):
            is_public = (served.kind, path) == ("llama.cpp", "/v1/models")
            if (
                served.key
                and not is_public
                and self.headers["Authorization"] != f"Bearer {served.key}"
            ):
                self.send("Invalid or missing authorization token", 401)
            elif path in routes:
                routes[path]()
            elif served.kind.startswith("LM Studio"):
                self.send({"error": "Unexpected endpoint or method."})
            else:
                self.send({"error": {"message": "File Not Found", "code": 404}}, 404)
            if self.streaming:
                self.wfile.write(b"0\r\n\r\n")

    do_GET = do_POST = respond

    def models(self):
        served = self.ollama
        entry = {"id": MODEL, "owned_by": _OWNERS.get(served.kind, "organization_owner")}
        entry |= {"max_model_len": served.window} if served.kind == "vLLM" else {}
        clouds = [{"id": name, "owned_by": "remote"} for name in served.cloud_models]
        self.send({"data": [*clouds, entry]})

    def properties(self):
        slot = {"n_ctx": self.ollama.window}
        self.send({"default_generation_settings": slot, "chat_template": self.ollama.template})

    def own_models(self):
        window, reasoning = self.ollama.window, {"allowed_options": self.ollama.reasoning}
        entry = {"key": MODEL, "type": "llm", "size_bytes": 2 * 10**9, "params_string": "3B"}
        entry["max_context_length"] = 131_072
        entry["loaded_instances"] = [{"config": {"context_length": window}}] if window else []
        entry["capabilities"] = {"trained_for_tool_use": True, "reasoning": reasoning}
        self.send({"models": [entry, {"key": "vectors", "type": "embedding"}]})

    def old_models(self):
        entry = {"id": MODEL, "type": "llm", "loaded_context_length": self.ollama.window}
        self.send({"data": [entry]})

    def load(self):
        self.ollama.window = self.body["context_length"]
        self.send({"status": "loaded"})

    def event(self, **value):
        self.chunk(b"data: %s\r\n\r\n" % json.dumps(value, ensure_ascii=False).encode())

    def delta(self, logprobs=None, finish_reason=None, **delta):
        choice = {"delta": delta, "finish_reason": finish_reason}
        self.event(choices=[choice | {"logprobs": logprobs and {"content": logprobs}}])

    def complete(self):
        reply = self.ollama.next_reply(self.body)
        if reply.error and not reply.text:
            self.send({"error": {"message": reply.error}}, reply.status)
            return
        self.chunk(b": ping\n\n")
        if reply.thinking:
            field = "reasoning" if self.ollama.kind == "vLLM" else "reasoning_content"
            self.delta(**{field: reply.thinking})
        for index, (name, arguments) in enumerate(reply.tool_calls):
            self.delta(tool_calls=[{"index": index, "function": {"name": name}}])
            for letter in json.dumps(arguments):
                self.delta(tool_calls=[{"index": index, "function": {"arguments": letter}}])
        pieces = re.findall(r"\S+\s*|\s+", reply.text)
        for piece in pieces:
            self.delta(content=piece, **probabilities(self.body, reply, piece))
        if reply.error:
            self.event(error={"message": reply.error})
        elif self.goes_on(reply.ending):
            self.delta(finish_reason="length" if reply.ending == "length" else "stop")
            read = sum(len(turn["content"]) for turn in self.body["messages"]) // 4 + 1
            usage = {"prompt_tokens": self.ollama.prompt_tokens or read}
            self.event(choices=[], usage=usage | {"completion_tokens": len(pieces)})
            self.chunk(b"data: [DONE]\n\n")
