import os
import socket
import sys

import pytest

from tests.folders import fill, needs_posix, picture
from thrice.workspace import sandbox as sandbox_module

HIDDEN = [".env", "src/server.pem", "diary/may.txt", ".git/config", "node_modules/.npmrc"]
READ_EVERYTHING = """import os
for top in ('.', '/run/original'):
    for parent, _, names in os.walk(top):
        for name in names:
            try: print(open(os.path.join(parent, name)).read())
            except OSError: pass"""


@pytest.fixture
def folder(folder):
    return fill(folder, {".thriceignore": "diary\nnode_modules\n", **dict.fromkeys(HIDDEN, "hush")})


@pytest.mark.parametrize("are_large", [False, True])
@needs_posix
def test_only_the_users_check_reads_them(confined, open_copy, stop, request, are_large):
    if are_large:
        request.getfixturevalue("all_large")
    workspace = open_copy()
    for _ in range(2):
        printed = confined.run_python(READ_EVERYTHING, workspace, stop, 30).output
        assert "one" in printed
        assert "hush" not in printed
        check = confined.run(f"cat {' '.join(HIDDEN)}", workspace, stop, 30, users_check=True)
        assert check.output == "hush" * len(HIDDEN)
    assert not workspace.changes()


def test_they_are_not_in_the_copy_even_without_a_sandbox(open_copy):
    assert picture(open_copy().path).keys() == {"a.txt", "src", "src/b.py"}


def test_a_file_that_the_user_names_is_there(sandbox, open_copy, stop):
    workspace = open_copy()
    workspace.reveal(["diary/may.txt"])
    assert sandbox.run_python(READ_EVERYTHING, workspace, stop, 30).output.count("hush") in (1, 2)
    assert sandbox.run_python("print(open('diary/may.txt').read())", workspace, stop, 30).ok


@needs_posix
def test_a_deleted_folder_keeps_them(confined, folder, open_copy, stop, store):
    workspace = open_copy()
    assert confined.run("rm -r src", workspace, stop, 30).ok
    store.keep("run", folder, workspace.changes())
    assert store.apply("run") == ["src/b.py"]
    assert list(picture(folder / "src")) == ["server.pem"]


@needs_posix
def test_one_that_is_written_over_is_a_loss_and_is_not_shown_or_stored(
    confined, folder, open_copy, stop, store, home
):
    workspace, before = open_copy(), picture(folder)
    assert confined.run("echo A=1 >> .env; mv src code", workspace, stop, 30).ok
    changes = workspace.changes()
    assert changes.lost == [(".env", "overwritten")]
    assert ("src/server.pem", "code/server.pem") in changes.moves
    store.keep("run", folder, changes)
    assert "hush" not in changes.unified()
    assert not any(b"hush" in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert "hush" not in confined.run_python(READ_EVERYTHING, workspace, stop, 30).output
    store.apply("run")
    store.undo("run")
    assert picture(folder) == before


@pytest.mark.parametrize(
    ("name", "text", "mode", "is_there"),
    [
        (".gitignore", "*.log\n.env\n", 0o644, True),
        ("src/.keep", "", 0o600, True),
        (".my.cnf", "[client]\npassword=tiger\n", 0o644, False),
        (".deploy", "DB=postgres://ann:tiger-lily@db/shop\n", 0o644, False),
        (".bash_history", "ls\n", 0o644, False),
        (".config/.app", "plain\n", 0o644, False),
        pytest.param(".private", "plain\n", 0o600, False, marks=needs_posix),
    ],
)
def test_an_ordinary_dot_file_is_there(folder, open_copy, name, text, mode, is_there):
    (fill(folder, {name: text}) / name).chmod(mode)
    workspace = open_copy()
    assert (workspace.path / name).exists() == is_there
    assert workspace.privacy.leaves_out(name)


@pytest.mark.parametrize(
    ("script", "seen", "hidden"),
    [
        ("import json, src.b; open('a.txt').read()", 0, ""),
        ("import os; os.listdir('src')", 1, "src/server.pem"),
        ("import os; list(os.walk('.'))", 2, ".env .thriceignore diary/may.txt src/server.pem"),
        ("import os; os.system('echo')", 2, ".env .thriceignore diary/may.txt src/server.pem"),
    ],
)
def test_a_listing_says_what_it_could_not_see(sandbox, open_copy, stop, script, seen, hidden):
    outcome = sandbox.run_python(script, open_copy(), stop, 30)
    assert outcome.missed == (seen, tuple(hidden.split()))


@pytest.mark.parametrize("is_running", [False, True])
@needs_posix
def test_one_that_turns_up_later_is_hidden_too(
    all_large, confined, folder, open_copy, stop, monkeypatch, is_running
):
    workspace, run = open_copy(), sandbox_module.run_process
    late = {"src/late.pem": "hush", "secrets/a": "hush"}

    def run_after_the_masks_are_made(*arguments):
        fill(folder, late)
        return run(*arguments)

    if is_running:
        monkeypatch.setattr(sandbox_module, "run_process", run_after_the_masks_are_made)
    else:
        fill(folder, late)
    printed = confined.run_python(READ_EVERYTHING, workspace, stop, 30).output
    assert "one" in printed
    assert "hush" not in printed


@pytest.mark.skipif(sys.platform != "linux", reason="for bubblewrap")
def test_a_socket_that_opens_while_a_script_runs_is_out_of_reach(
    confined, folder, open_copy, stop, monkeypatch
):
    monkeypatch.chdir(fill(folder, {".thriceignore": ""}))  # a socket's path must be short
    run = sandbox_module.run_process

    def run_beside_a_server(*arguments):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind("node_modules/server")
            server.listen()
            outcome = run(*arguments)
        os.unlink("node_modules/server")  # noqa: PTH108
        return outcome

    monkeypatch.setattr(sandbox_module, "run_process", run_beside_a_server)
    script = "import asyncio, socket; asyncio.run(asyncio.sleep(0)); print('pairs work')\n"
    script += "socket.socket(socket.AF_UNIX).connect('node_modules/server')"
    outcome = confined.run_python(script, open_copy(), stop, 30)
    assert (outcome.ok, outcome.stdout) == (False, "pairs work\n")
