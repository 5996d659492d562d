import http.client
import json
import signal
import subprocess
import sys
import threading

import httpx
import pytest

from tests.folders import needs_links, needs_posix
from tests.scripted_ollama import Scripted
from thrice.errors import InputError
from thrice.memory import namespace_for
from thrice.service.fence import Fence
from thrice.service.gate import MOST_BYTES
from thrice.service.server import Service

POEM = {"goals": ["Write a poem on rain to poem.txt"]}


def client_of(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=30)


@pytest.fixture
def outside(tmp_path):
    (other := tmp_path / "project-other").mkdir()
    (other / "private.txt").write_text("The safe's code is 7391.")
    return other


@pytest.fixture
def service(thrice, folder, model_says):
    model_says("write", "Rain falls softly.")
    service = Service(thrice, [folder({"notes.txt": "Some notes."})])
    (serving := threading.Thread(target=service.serve)).start()
    yield service
    service.stop()
    serving.join(10)
    assert not serving.is_alive()


@pytest.fixture
def client(service):
    with client_of(service.url, service.token) as client:
        yield client


def start(client, body):
    response = client.post("/runs", json=body)
    assert response.status_code == 201, response.text
    return f"/runs/{response.json()['id']}"


def events(client, run, **options):
    with client.stream("GET", f"{run}/events", **options) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield from (json.loads(line[6:]) for line in response.iter_lines() if line[:6] == "data: ")


def test_a_run_is_streamed_applied_undone_and_rejected(client, folder):
    run = start(client, POEM)
    seen = list(events(client, run))
    assert [event["seq"] for event in seen] == list(range(1, len(seen) + 1))
    assert (seen[-1]["type"], seen[-1]["changes"]) == ("run_finished", "pending")
    assert list(events(client, run, params={"after": 3})) == seen[3:]
    assert list(events(client, run, headers={"Last-Event-ID": "5"})) == seen[5:]
    assert client.get(run).json()["result"] == seen[-1]
    assert "+Rain falls softly." in client.get(f"{run}/changes").json()[0]["diff"]
    assert client.post(f"{run}/apply").json()["files"] == ["poem.txt"]
    assert (folder() / "poem.txt").read_text().strip() == "Rain falls softly."
    assert client.post(f"{run}/reject").status_code == 400
    assert client.post(f"{run}/undo").json()["changes"] == "undone"
    assert not (folder() / "poem.txt").exists()
    assert client.post(f"{run}/reject").json()["changes"] == "rejected"


def test_a_conflict_is_a_409(client, folder):
    list(events(client, run := start(client, POEM)))
    folder({"poem.txt": "Mine."})
    assert client.post(f"{run}/apply").status_code == 409
    assert (folder() / "poem.txt").read_text() == "Mine."


def test_a_step_is_approved_over_http(client):
    run = start(client, POEM | {"approval": "each_step", "attended": True})
    for event in events(client, run):
        if event["type"] == "input_requested":
            assert client.get(run).json()["waiting_for"]["text"] == event["text"]
            reply = {"request_id": event["request_id"], "approved": True}
            assert client.post(f"{run}/reply", json=reply | {"request_id": 99}).status_code == 400
            assert client.post(f"{run}/reply", json=reply).status_code == 204
    assert event["files"] == ["poem.txt"]
    assert client.post(f"{run}/reply", json=reply).status_code == 409


def test_a_run_is_stopped_and_resumed(client, ollama):
    ollama.say(Scripted(ending="hang"))
    run = start(client, POEM)
    assert ollama.hanging.wait(10)
    stopped = client.post(f"{run}/stop").json()
    assert stopped["status"] == client.post(f"{run}/stop").json()["status"] == "stopped"
    assert client.post(f"{run}/resume").status_code == 200
    rest = list(events(client, run, params={"after": stopped["result"]["seq"]}))
    assert (rest[0]["type"], rest[-1]["files"]) == ("run_resumed", ["poem.txt"])


def test_only_so_many_runs_are_under_way(client, ollama, monkeypatch):
    monkeypatch.setattr("thrice.service.served_runs.MOST_AT_ONCE", 1)
    ollama.say(Scripted(ending="hang"))
    start(client, POEM)
    assert client.post("/runs", json=POEM).status_code == 429


def test_questions_reviews_and_agents(client, model_says):
    model_says("reply", "Paris.", findings=[{"quote": "Some notes", "problem": "Vague."}])
    for body, answer in [
        ({"mode": "ask", "goals": ["What is the capital of France?"]}, "Paris."),
        ({"mode": "review", "files": ["notes.txt"]}, "Vague."),
        ({"agent": "code-reviewer"}, "Vague."),
    ]:
        assert answer in list(events(client, start(client, body)))[-1]["answer"]


def test_memory_is_searched_within_the_fence(client, thrice, folder, outside):
    thrice.memorize("The shared port is 22.")
    thrice.memorize("The project port is 80.", namespace_for(folder()))
    thrice.memorize("The private port is 99.", namespace_for(outside))
    found = client.get("/memory", params={"query": "port", "folder": "."}).json()
    assert {entry["text"].split()[1] for entry in found} == {"shared", "project"}
    assert client.get("/memory", params={"query": "port", "folder": outside}).status_code == 403


def test_every_route_needs_the_token(client, service):
    schema = client.get("/openapi.json").json()
    assert "HTTPBearer" in schema["components"]["securitySchemes"]
    assert client.get("/docs").status_code == client.get("/redoc").status_code == 404
    routes = [(method, path) for path, methods in schema["paths"].items() for method in methods]
    for given in (b"", b"Bearer wrong", b"Bearer \xff", f"Basic {service.token}".encode()):
        for method, path in [*routes, ("get", "/openapi.json")]:
            response = client.request(method, path, headers={"Authorization": given})
            assert response.status_code == 401


def test_other_hosts_and_origins_are_refused(client, service):
    for name, value in [
        ("Host", f"shop.example:{service.port}"),
        ("Host", "127.0.0.1"),
        ("Origin", "https://shop.example"),
        ("Origin", "null"),
        ("Origin", f"{service.url}1"),
    ]:
        assert client.post("/runs", json=POEM, headers={name: value}).status_code == 403
    own = {"Host": f"localhost:{service.port}", "Origin": service.url}
    assert client.get("/runs", headers=own).json() == []


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_request_is_refused_before_its_end(service, chunked):
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=10)
    connection.putrequest("POST", "/runs")
    connection.putheader("Authorization", f"Bearer {service.token}")
    size = ("Transfer-Encoding", "chunked") if chunked else ("Content-Length", MOST_BYTES + 1)
    connection.putheader(*size)
    connection.endheaders(b"%x\r\n%s" % (MOST_BYTES * 2, b" " * (MOST_BYTES + 1)) * chunked)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_small_chunked_request_is_read_whole(client):
    pieces = (character.encode() for character in json.dumps(POEM))
    headers = {"Content-Type": "application/json"}
    assert client.post("/runs", content=pieces, headers=headers).status_code == 201


@needs_links
def test_nothing_leads_out_of_the_named_folders(client, thrice, folder, outside):
    (folder() / "door").symlink_to(outside)
    (folder() / "window.txt").symlink_to(outside / "private.txt")
    for option in [
        *({"folder": name} for name in (str(outside), "..", "door", "/", "a\0b")),
        *({"files": [name]} for name in (f"{outside}/private.txt", "../project-other/none.txt")),
        *({"files": [name]} for name in ("door/private.txt", "window.txt")),
        {"mode": "ask", "files": [f"{outside}/private.txt"]},
    ]:
        assert client.post("/runs", json=POEM | option).status_code == 403, option
    (outside / "agent.json").write_text('{"name": "Outsider"}')
    assert client.post("/runs", json=POEM | {"agent": f"{outside}/agent.json"}).status_code == 400
    assert client.post("/runs", json=POEM | {"namespace": "other"}).status_code == 422
    assert thrice.runs() == []


@pytest.mark.parametrize("path", ["window.txt", "../project-other/private.txt"])
@needs_links
def test_a_check_or_a_goal_reads_nothing_outside(client, ollama, folder, outside, path):
    (folder() / "window.txt").symlink_to(outside / "private.txt")
    check = {"kind": "contains", "path": path, "text": "code"}
    body = {"goals": [f"Write a summary of {path} to s.txt"], "done_when": [check], "quick": True}
    seen = list(events(client, start(client, body | {"protect": [path]})))
    assert seen[-1]["status"] == "failed"
    assert "7391" not in json.dumps([seen, ollama.requests])


def test_the_data_folder_is_outside_even_below_a_named_folder(home):
    fence = Fence([home.parent], private=[home])
    assert fence.holds(home.parent / "project")
    with pytest.raises(InputError, match="outside"):
        fence.inside(f"{home.name}/plugins")


def test_a_run_that_is_deleted_meanwhile_is_not_listed(client, thrice, monkeypatch):
    finished = thrice.ask("Hello?").wait()
    listed = thrice.runs()
    thrice.delete_run(finished.run_id)
    monkeypatch.setattr(thrice, "runs", lambda _: listed)
    assert client.get("/runs").json() == []


def test_runs_in_other_folders_do_not_exist(client, thrice, outside):
    in_folder = thrice.run(POEM["goals"], outside).wait().run_id
    attached = thrice.ask("What is the code?", files=[outside / "private.txt"]).wait().run_id
    assert client.get("/runs").json() == []
    for run_id in (in_folder, attached, "unknown"):
        for path in ("", "/events", "/changes"):
            assert client.get(f"/runs/{run_id}{path}").status_code == 404
        for action in ("apply", "reject", "undo", "stop", "resume"):
            assert client.post(f"/runs/{run_id}/{action}").status_code == 404
    assert not (outside / "poem.txt").exists()


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "{}",
        '{"goals": [" "]}',
        '{"goals": ["x"], "temperature": 9}',
        '{"goals": ["x"], "done_when": ["nonsense"]}',
        '{"goals": ["x", "y"], "mode": "ask"}',
        '{"goals": ["x"], "folder": "\\ud800"}',
        '{"goals": ["x"], "\\ud800": 1}',
    ],
)
def test_a_bad_request_gets_a_cause_and_a_remedy(client, body):
    response = client.post("/runs", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 403, 422)
    assert response.json()["problem"]["cause"]
    assert response.json()["problem"]["remedy"]


def test_it_does_not_start_with_a_weak_token_a_taken_port_or_no_such_folder(thrice, service):
    for given in ({"token": "short"}, {"port": service.port}, {"folders": ["/no/such/folder"]}):
        with pytest.raises(InputError):
            Service(thrice, **{"folders": []} | given)


@needs_posix
def test_the_command_serves_until_it_is_told_to_end(thrice, ollama, folder):
    ollama.say(Scripted(ending="hang"))
    command = [sys.executable, "-c", "from thrice.cli import main; main()", "serve", "--json"]
    arguments = ["--port", "0", "--folder", folder()]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE) as process:
        try:
            started = json.loads(process.stdout.readline())
            with client_of(started["url"], started["token"]) as client:
                run = start(client, POEM | {"memory": False})
                stream = events(client, run)
                next(stream)
                assert ollama.hanging.wait(20)
                process.send_signal(signal.SIGTERM)
                list(stream)
            assert process.wait(20) == 0
        finally:
            process.kill()
    assert thrice.runs()[0].status == "stopped"
