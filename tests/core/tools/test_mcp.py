import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.runs import of_type, shown
from thrice.errors import InputError
from thrice.events import StepFinished
from thrice.stopping import StopSignal

SERVER = str(Path(__file__).parents[2] / "mcp_server.py")
DEPOT = {"command": sys.executable, "args": [SERVER]}


def test_a_server_from_its_start_to_its_end(thrice, use, model_calls, ollama):
    thrice.tools.keys.set("DEPOT", "key-of-the-depot")
    env = {"PASS": "${DEPOT}", "API_KEY": "pasted-into-the-file"}
    broken = {"command": sys.executable, "args": ["-c", "raise SystemExit('No licence.')"]}
    servers = {"depot": DEPOT | {"env": env}, "broken": broken, "off": DEPOT | {"disabled": True}}
    thrice.tools.servers.add(json.dumps({"mcpServers": servers}))

    numbers = [{"number": 1}, {"number": "ZX"}, {"number": "ZX-4471"}]
    model_calls("track_parcel", *numbers, answer="In Tromso.")
    run = thrice.ask("Where is parcel ZX-4471?", allow=["track_parcel"])
    assert run.wait().answer == "In Tromso."
    assert "1 is not of type 'string'" in shown(ollama.requests[2])
    assert "There is no parcel ZX." in shown(ollama.requests[3])
    assert "No licence." in of_type(run, StepFinished)[0].output
    states = [(s.name, s.enabled, len(s.tools)) for s in thrice.tools.servers.list()]
    assert states == [("depot", True, 5), ("broken", True, 0), ("off", False, 0)]

    echoed = [use("environment", name=name).text for name in ("PASS", "API_KEY", "THRICE_HOME")]
    assert echoed == ["[key DEPOT]", "[key API_KEY]", "unset"]

    first = use("depot_read_file").text
    thrice.configure(tool_seconds=0.2)
    assert "did not finish" in use("dawdle").text
    thrice.configure(tool_seconds=60)
    assert use("depot_read_file").text == first
    assert "went away" in use("crash").text
    second = int(use("depot_read_file").text)
    assert psutil.pid_exists(second)
    held = thrice.tools.extras(None, StopSignal())[0]  # as by a task that is under way
    thrice.close()
    assert "was removed" in held.call({"number": "ZX-4471"}).text
    assert not psutil.pid_exists(second)


@pytest.mark.parametrize(("kind", "path"), [("streamable-http", "mcp"), ("sse", "sse")])
def test_a_server_at_a_url_is_logged(thrice, use, kind, path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, SERVER, str(port), kind]) as server:
        try:
            while not any(
                c.status == "LISTEN" for c in psutil.Process(server.pid).net_connections()
            ):
                assert server.poll() is None
                time.sleep(0.05)
            given = {"url": f"http://127.0.0.1:{port}/{path}", "type": kind}
            thrice.tools.servers.add({"mcpServers": {"depot": given}})
            assert use("track_parcel", number="ZX-4471").text == "At the depot in Tromso"
            assert {each.tool for each in thrice.tools.network_log()} == {"MCP depot"}
            thrice.tools.servers.remove("depot")
            assert thrice.tools.missing(["track_parcel"]) == ["track_parcel"]
        finally:
            server.kill()


def test_bad_configuration_is_named_and_left_unharmed(thrice):
    servers = thrice.tools.servers
    for text in ("{", "[]", '{"mcpServers": {"x": {}}}', '{"mcpServers": {"x": {"url": "ftp:"}}}'):
        with pytest.raises(InputError):
            servers.add(text)
    servers.add({"mcpServers": {"x": {"command": "${NO_SUCH_KEY}"}, "y": {"command": "/no/such"}}})
    causes = [problem.cause for problem in thrice.tools.problems()]
    assert ("no key NO_SUCH_KEY" in causes[0], "FileNotFoundError" in causes[1]) == (True, True)
    servers.path.write_text(newer := '{"version": 9, "mcpServers": {}}')
    with pytest.raises(InputError, match="newer"):
        servers.add({"mcpServers": {"depot": DEPOT}})
    assert servers.path.read_text() == newer
    assert [problem.source for problem in thrice.tools.problems()] == ["mcp.json"]


def test_a_server_that_never_answers_is_skipped_and_ended(thrice, monkeypatch):
    monkeypatch.setattr("thrice.tools.servers.connection.START_SECONDS", 0.3)
    mute = {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()", "mute"]}
    thrice.tools.servers.add({"mcpServers": {"mute": mute}})
    (problem,) = thrice.tools.problems()
    assert "mute" in problem.source and "0.3" in problem.cause
    assert not any("mute" in child.cmdline() for child in psutil.Process().children())
