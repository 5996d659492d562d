"""Each fault ends in recovery, or in a message with the remedy."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.folders import fill, needs_links, picture
from tests.responders import replying
from tests.runs import RIGHT, fenced
from tests.scripted_ollama import Scripted, ScriptedOllama
from thrice import ThriceError
from thrice.workspace import Sandbox

ROOT = Path(__file__).parents[3]
THRICE = [sys.executable, "-c", "from thrice.cli import main; main()"]


@pytest.fixture
def mounted():
    """Runs a command with mounts of its own, since permissions do not stop an administrator."""
    if Sandbox.probe().label != "bubblewrap":
        pytest.skip("A disk of the test's own needs bubblewrap.")

    def run(mounts, command):
        words = [shutil.which("bwrap"), "--unshare-user", "--dev-bind", "/", "/", *mounts, *command]
        return subprocess.run([*map(str, words)], cwd=ROOT, capture_output=True, text=True)

    return run


def test_a_full_disk(mounted, ollama, tmp_path):
    ollama.responder = replying("edit", fenced(RIGHT))
    command = [sys.executable, "-m", "tests.core.upkeep.tight_disk", tmp_path]
    command += os.environ.get("FREE_BYTES", "0 30000").split()
    ended = mounted(["--size", 16 * 2**20, "--tmpfs", tmp_path], command)
    assert ended.returncode == 0, ended.stderr
    print(outcomes := json.loads(ended.stdout))
    writes = ("memorize", "run", "decide", "import", "forget", "configure", "backup")
    assert all(f"{name} refused" in outcomes for name in writes)


def test_a_read_only_data_folder(mounted, open_thrice, home):
    open_thrice().close()
    ended = mounted(["--ro-bind", home, home], [*THRICE, "memory", "add", "Hello"])
    assert ended.returncode == 1
    assert "Read-only" in ended.stderr and "permissions" in ended.stderr
    assert "Traceback" not in ended.stderr


@needs_links
def test_a_missing_data_folder_is_made_or_explained(open_thrice, tmp_path):
    assert open_thrice(tmp_path / "new" / "data").memorize("Hello there.").outcome == "stored"
    (tmp_path / "unplugged").symlink_to(tmp_path / "drive" / "data")
    for unusable in (tmp_path / "unplugged", fill(tmp_path, {"file": "x"}) / "file" / "data"):
        with pytest.raises(ThriceError, match=r"data folder.*Connect its drive"):
            open_thrice(unusable)


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[]", b"\xff\0", b'{"rounds": "many"}', b'{"version": "x"}', b"[" * 10**5],
)
def test_broken_settings_are_named_and_left_as_they_are(open_thrice, home, content):
    fill(home, {"settings.json": content})
    with pytest.raises(ThriceError, match=r"(?s)settings\.json.*delete it"):
        open_thrice()
    assert (home / "settings.json").read_bytes() == content
    fill(home, {"settings.json": None})
    assert open_thrice().settings.rounds == 3


def test_ollama_is_killed_and_restarted(open_thrice, ollama, edit, project):
    thrice, before = open_thrice(), picture(project)
    ollama.say(Scripted('"ed', ending="die"))
    broken = edit(thrice)
    ollama.close()
    for finished, status in ((broken, "stopped"), (edit(thrice), "failed")):
        assert (finished.status, finished.problem.exit_code) == (status, 3)
        assert finished.problem.remedy
    assert picture(project) == before
    assert not thrice.memory.entries()  # an outage teaches nothing
    again = ScriptedOllama(int(ollama.url.rpartition(":")[2]))
    again.responder = ollama.responder
    try:
        assert thrice.resume(broken.run_id).wait().changes == "pending"
    finally:
        again.close()


def test_ollama_hangs_in_a_reply(open_thrice, ollama, edit):
    thrice = open_thrice()
    thrice.configure(max_goal_seconds=0.5)
    ollama.say(Scripted(ending="hang"))
    finished = edit(thrice)
    assert (finished.status, "Restart" in finished.answer) == ("stopped", True)
    assert ollama.disconnected.wait(5)
    thrice.configure(max_goal_seconds=60)
    assert edit(thrice).changes == "pending"


def test_a_run_can_be_stopped_while_ollama_answers_nothing_at_all(open_thrice, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{silent.getsockname()[1]}")
        run = open_thrice().ask("Hello?")
        silent.settimeout(20)
        with silent.accept()[0]:
            run.stop()
            finished = run.wait()
    assert finished.status == "stopped" or finished.problem.remedy


def test_a_window_and_two_commands_write_at_once(home, edit, project, open_thrice):
    """They also make the data folder at once, and the commands race for the same changes."""

    def start(*words):
        return subprocess.Popen([*THRICE, *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    notes = [f"Crate {n} holds lamps." for n in range(2)]
    commands = [start("memory", "add", note) for note in notes]
    window = open_thrice()
    while any(command.poll() is None for command in commands):
        notes.append(window.memorize(f"Crate {len(notes)} holds lamps.").entry.text)
        time.sleep(0.1)
    assert [command.returncode for command in commands] == [0, 0], commands[0].communicate()
    assert {entry.text for entry in window.recall("lamps", limit=9999)} == set(notes)
    run_id = edit(window).run_id
    commands = [start("apply", run_id) for _ in range(2)]
    assert sorted(command.wait() for command in commands) == [0, 2]
    assert [event.type for event in window.events(run_id)].count("changes_settled") == 1
    assert (project / "shapes.py").read_text() == RIGHT


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("made_by_user", [False, True])
def test_data_files_are_private(tmp_path, edit, open_thrice, made_by_user):
    home, mask = tmp_path / "data", os.umask(0)
    try:
        if made_by_user:
            home.mkdir()
        thrice = open_thrice(home)
        thrice.configure(rounds=2)
        thrice.memorize("The ferry leaves at nine.")
        thrice.recall("ferry")
        edit(thrice, yes=True)
    finally:
        os.umask(mask)
    tops = [*home.iterdir(), *([] if made_by_user else [home])]
    assert {"journal.sqlite3-wal", "memory", "changes"} <= {path.name for path in tops}
    assert [path.name for path in tops if path.stat().st_mode & 0o077] == []
