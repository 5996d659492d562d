import json

import psutil
import pytest

from tests.scripted_ollama import OLD, ScriptedModel
from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable
from thrice.models.embedder import open_embedder
from thrice.models.serving.endpoint import server_url
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.program import end_tree
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal


def started():
    return json.loads((machine_folder() / "started.json").read_text())


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8000", "http://127.0.0.1:8000"),
        ("::", "http://[::1]:11434"),
        ("[::]:9", "http://[::1]:9"),
        (' "localhost:1" ', "http://localhost:1"),
        ("http://localhost:1234/v1/", "http://localhost:1234"),
        ("http://localhost", "http://localhost:80"),
        ("https://box.invalid/ollama/", "https://box.invalid:443/ollama"),
    ],
)
def test_the_host_is_read_as_ollama_reads_it(host, url):
    assert server_url(host) == url


@pytest.mark.parametrize("host", ["localhost:port", "localhost:99999", "ftp://localhost", "[::1"])
def test_a_bad_host_is_named(host):
    with pytest.raises(InputError, match="OLLAMA_HOST"):
        server_url(host)


def test_with_no_server_and_no_program_the_remedy_is_setup(server):
    with pytest.raises(OllamaUnavailable, match="thrice setup"):
        server.endpoint()


def test_a_server_that_answers_is_used_and_left_running(ollama, server, program):
    Machine.update(ollama=str(program))
    assert (server.endpoint().url, server.is_ours) == (ollama.url, False)
    server.close()
    assert server.endpoint().version == OLD


def test_one_private_server_is_shared_and_stopped_by_the_last_to_leave(server, program):
    Machine.update(ollama=str(program))
    other = ModelServer()
    assert server.endpoint().url == other.endpoint().url == f"http://{started()['OLLAMA_HOST']}"
    assert started()["OLLAMA_NO_CLOUD"] == "1"
    assert server.is_local()
    server.close()
    assert other.look_up("/api/version") == {"version": OLD}
    other.close()
    assert not psutil.pid_exists(started()["pid"])


def test_setting_the_clock_does_not_lose_the_private_server(server, program, monkeypatch):
    Machine.update(ollama=str(program))
    url, real = server.endpoint().url, psutil.Process.create_time
    monkeypatch.setattr(psutil.Process, "create_time", lambda process: real(process) + 3600)
    other = ModelServer()
    assert other.endpoint().url == url
    other.close()
    assert psutil.pid_exists(started()["pid"])
    server.close()
    assert not psutil.pid_exists(started()["pid"])


def test_a_server_that_died_is_started_again(server, program):
    Machine.update(ollama=str(program))
    server.endpoint()
    first = started()["pid"]
    end_tree(psutil.Process(first))
    assert server.look_up("/api/version") == {"version": OLD}
    assert started()["pid"] != first


def test_a_program_that_does_not_start_points_to_its_log(server, program):
    program.write_text("#!/bin/sh\necho broken; exit 1")
    Machine.update(ollama=str(program))
    with pytest.raises(OllamaUnavailable, match=r"ollama\.log"):
        server.endpoint()
    assert (machine_folder() / "ollama.log").read_text() == "broken\n"


def test_embedding_is_local_too(ollama, server):
    ollama.models["vectors:latest"] = ScriptedModel(("embedding",))
    assert len(open_embedder("ollama:vectors", server).embed(["one", "two"], StopSignal())) == 2
    assert ollama.calls[-1][1]["model"] == "vectors:local"
    for name in ("vectors:cloud", "absent"):
        with pytest.raises(ModelUnavailable):
            open_embedder(f"ollama:{name}", server).embed(["one"], StopSignal())
