import hashlib
import importlib
import json
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from thrice.models.fit.hardware import GB, Hardware
from thrice.models.serving.model_server import ModelServer
from thrice.models.setup import Setup

# Stands in for the `ollama` program, and notes the environment in which it was started.
PROGRAM = f"""#!{sys.executable}
import json, os, sys, threading
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from tests.scripted_ollama import ScriptedOllama
with open("started.json", "w") as file:
    json.dump({{"pid": os.getpid(), **os.environ}}, file)
ScriptedOllama(int(os.environ["OLLAMA_HOST"].rpartition(":")[2]))
threading.Event().wait()
"""


@pytest.fixture
def server():
    server = ModelServer()
    yield server
    server.close()


@pytest.fixture
def setup(server):
    return Setup(server)


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    monkeypatch.setattr("thrice.models.fit.hardware.detect_hardware", lambda: Hardware(16 * GB))


@pytest.fixture
def program(tmp_path):
    if sys.platform == "win32":
        pytest.skip("The stand-in program is a script with a shebang.")
    path = tmp_path / "ollama"
    path.write_text(PROGRAM)
    path.chmod(0o755)
    return path


class _FileHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        host.requests.append((path, start))
        content = host.files.get(path, b"")[start:]
        self.send_response(404 if path not in host.files else 206 if start else 200)
        if path not in host.files:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content[: len(content) // 2] if path in host.broken else content)


class FileHost(ThreadingHTTPServer):
    """Serves `files` on loopback, with ranges. A path in `broken` breaks off half way."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _FileHandler)
        self.files, self.broken, self.requests = {}, set(), []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def publish(self, repository, files):
        listing = []
        for name, content in files.items():
            self.files[f"/{repository}/resolve/main/{name}"] = content
            stored = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content)}
            listing.append(
                {"type": "file", "path": name, **stored, "lfs": stored | {"pointerSize": 1}}
            )
        self.files[f"/api/models/{repository}/tree/main"] = json.dumps(listing).encode()


@pytest.fixture
def host(monkeypatch):
    """Plays both Hugging Face and the site of Ollama's releases."""
    # Its first import fixes the default endpoint, which the live tests need as it is.
    importlib.import_module("huggingface_hub.constants")
    host = FileHost()
    threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HF_ENDPOINT", host.url)
    monkeypatch.setattr("thrice.models.sources.installing.RELEASES", host.url)
    yield host
    host.shutdown()
    host.server_close()
