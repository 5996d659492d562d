"""A proxy before Ollama that records each model call, and replays one that it has seen.

    python -m tests.bench.recording FOLDER [--port 11500] [--threads N]

Point OLLAMA_HOST at it. Every call adds a line to FOLDER/calls.jsonl with the seconds that the
model took when it was really asked, and the share of its prompt that the call before had too.
"""

import argparse
import hashlib
import json
import os
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx


def prompt_of(body):
    return "\n".join(f"{each['role']}\n{each['content']}" for each in body.get("messages", ()))


class Proxy(BaseHTTPRequestHandler):
    last_prompt = ""

    def log_message(self, *_):
        pass

    def respond(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(ConnectionError):
            if self.path == "/api/chat":
                self.chat(json.loads(content))
            else:
                self.forward(content)

    do_GET = do_POST = respond

    def chat(self, body):
        options = self.server.options
        key = hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()[:24]
        file, prompt = options.folder / f"{key}.ndjson", prompt_of(body)
        if replayed := file.exists():
            self.begin(200)
            self.wfile.write(reply := file.read_bytes())
        else:
            if options.threads:
                body.setdefault("options", {})["num_thread"] = options.threads
            reply = self.forward(json.dumps(body).encode())
        last = json.loads(reply.splitlines()[-1])
        if last.get("done"):
            file.write_bytes(reply)
            shared = len(os.path.commonprefix([prompt, Proxy.last_prompt]))  # noqa: RUF071
            call = {
                "at": time.time(),
                "replayed": replayed,
                "seconds": (last.get("prompt_eval_duration", 0) + last.get("eval_duration", 0))
                / 1e9,
                "prompt_seconds": last.get("prompt_eval_duration", 0) / 1e9,
                "prompt_tokens": last.get("prompt_eval_count", 0),
                "output_tokens": last.get("eval_count", 0),
                "shared": shared / max(len(prompt), 1),
            }
            with (options.folder / "calls.jsonl").open("a") as log:
                print(json.dumps(call), file=log)
        Proxy.last_prompt = prompt

    def forward(self, content):
        url, pieces = self.server.options.ollama + self.path, []
        with httpx.stream(self.command, url, content=content, timeout=None, trust_env=False) as got:
            self.begin(got.status_code)
            for piece in got.iter_bytes():
                pieces.append(piece)
                self.wfile.write(piece)
        return b"".join(pieces)

    def begin(self, status):
        self.send_response(status)
        self.end_headers()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=11500)
    parser.add_argument("--ollama", default="http://127.0.0.1:11434")
    parser.add_argument("--threads", type=int, help="for the model, where cores are shared")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    server = ThreadingHTTPServer(("127.0.0.1", options.port), Proxy)
    server.options = options
    server.serve_forever()


if __name__ == "__main__":
    main()
