"""A real Ollama on a port of its own, with SmolLM2-135M and the real embedder, and a real
llama-server with the same model file.

What is downloaded stays in the user's cache folder, apart from their own models and defaults.
"""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import pytest

from thrice.errors import OllamaUnavailable, ThriceError
from thrice.models.client import ServedModel
from thrice.models.fit.hardware import Hardware
from thrice.models.serving.discovery import identify
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.program import find_program
from thrice.models.setup import Setup
from thrice.models.sources.installing import install_routes
from thrice.progress import ignore_progress
from thrice.settings import Machine
from thrice.stopping import StopSignal

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "live"
CACHE = platformdirs.user_cache_path("thrice-tests", appauthor=False)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """They share one cache folder and one server, so one process runs them all."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("live"))


@dataclass(frozen=True)
class Live:
    server: ModelServer
    url: str
    embedder: str


def _prepare(server, program):
    setup, stop = Setup(server), StopSignal()
    if program := program or find_program():
        Machine.update(ollama=program)
    else:
        # The small CPU build, and only by a route that stays inside the cache folder.
        route = next(route for route in install_routes(Hardware(memory=0)) if route.folder)
        setup.install_ollama(ignore_progress, stop, route)
    imported = setup.import_model(REPOSITORY, ignore_progress, stop)
    # In a container, Ollama may start more threads than there are cores, and crawl.
    one_thread = {"model": MODEL, "from": imported, "parameters": {"num_thread": 1}}
    server.look_up("/api/create", one_thread | {"stream": False})
    return Live(server, server.endpoint().url, setup.fetch_embedder(ignore_progress, stop))


@pytest.fixture(scope="session")
def live():
    users_program = find_program()
    with socket.socket() as unanswered, pytest.MonkeyPatch.context() as patch:
        unanswered.bind(("127.0.0.1", 0))
        patch.setenv("THRICE_MACHINE", str(CACHE))
        patch.setenv("OLLAMA_MODELS", str(CACHE / "models"))
        patch.setenv("THRICE_PORTS", "")
        patch.delenv("THRICE_EMBEDDER", raising=False)
        server = ModelServer(f"127.0.0.1:{unanswered.getsockname()[1]}")
        try:
            prepared = _prepare(server, users_program)
        except ThriceError as error:
            server.close()
            if os.environ.get("CI"):
                raise
            pytest.skip(f"The live tests could not be set up: {error}")
    yield prepared
    server.close()


def _llama_server_program():
    """The one on the PATH, else conda-forge's."""
    folder = CACHE / "llama.cpp"
    installed = str(folder / "bin" / "llama-server")
    program = shutil.which("llama-server") or shutil.which(installed)
    if not program and (conda := shutil.which("micromamba") or shutil.which("conda")):
        wanted = ("--override-channels", "-c", "conda-forge", "llama.cpp=*=cpu*")
        subprocess.run([conda, "create", "-y", "-p", folder, *wanted], capture_output=True)
    return program or shutil.which(installed) or pytest.skip("llama-server is not installed.")


@pytest.fixture(scope="session")
def llama_server(live):
    """Its address."""
    modelfile = live.server.look_up("/api/show", {"model": MODEL})["modelfile"]
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    command = [_llama_server_program(), "--model", re.search(r"(?m)^FROM (.+)$", modelfile)[1]]
    command += ["--alias", MODEL, "--port", port, "--ctx-size", "2048", "--threads", "1"]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while not _is_ready(url):
                assert process.poll() is None
                time.sleep(0.1)
            yield url
        finally:
            process.kill()


def _is_ready(url):
    with suppress(OllamaUnavailable):
        return identify(url, StopSignal())
    return None


@pytest.fixture(autouse=True)
def pointed_at_live(live, no_ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", live.url)
    monkeypatch.setenv("THRICE_MODEL", MODEL)
    monkeypatch.setenv("THRICE_EMBEDDER", live.embedder)


@pytest.fixture(params=["Ollama", "llama.cpp"])
def server(live, request):
    if request.param == "Ollama":
        return live.server
    return ModelServer(request.getfixturevalue("llama_server"))


@pytest.fixture
def model(server):
    return ServedModel(server, MODEL, 4096)
